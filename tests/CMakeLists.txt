# The engine's tests, and its fuzzers.

add_library(asm-blox-fuzz-targets STATIC fuzz/targets.cpp)
target_link_libraries(asm-blox-fuzz-targets PUBLIC asm-blox-engine)
target_include_directories(asm-blox-fuzz-targets PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

if(ASM_BLOX_TESTS)
  find_package(Catch2 REQUIRED)
  file(GLOB test_sources CONFIGURE_DEPENDS cpp/[a-z]*.cpp)
  add_executable(asm-blox-tests ${test_sources})
  compile_in_groups(asm-blox-tests)
  # Catch2 2 puts its implementation into the first file that includes it.
  set_source_files_properties(cpp/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(asm-blox-tests PRIVATE asm-blox-fuzz-targets Catch2::Catch2)
  target_compile_definitions(asm-blox-tests PRIVATE "ASM_BLOX_ROOT=\"${PROJECT_SOURCE_DIR}\""
                             ASM_BLOX_CATCH_VERSION=${Catch2_VERSION_MAJOR} CATCH_CONFIG_FAST_COMPILE)
  # Optimising the tests would take longer than running them.
  target_compile_options(asm-blox-tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  set_target_properties(asm-blox-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
endif()

if(ASM_BLOX_FUZZ)
  target_compile_options(asm-blox-engine PUBLIC -fsanitize=fuzzer-no-link)
endif()
# Without ASM_BLOX_FUZZ they are not built, but the linters still learn how they would be.
foreach(target cell rule puzzle)
  add_executable(fuzz-${target} EXCLUDE_FROM_ALL fuzz/main.cpp)
  target_compile_definitions(fuzz-${target} PRIVATE FUZZ_TARGET=fuzz_${target})
  target_link_libraries(fuzz-${target} PRIVATE asm-blox-fuzz-targets)
  target_link_options(fuzz-${target} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz-${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
endforeach()
