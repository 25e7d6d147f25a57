# The native module. This folder builds on its own, as it does on a player's machine.

cmake_minimum_required(VERSION 3.18)
project(asm-blox-native CXX)

option(ASM_BLOX_WERROR "Treat compiler warnings as errors" OFF)
# A player builds once, so the whole build's time counts.  In a checkout, a rebuild's does.
set(default_group_size 1)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(default_group_size 8)
endif()
set(ASM_BLOX_GROUP_SIZE ${default_group_size} CACHE STRING "How many sources to compile as one")
set(ASM_BLOX_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(ASM_BLOX_MODULE_SUFFIX "${CMAKE_SHARED_LIBRARY_SUFFIX}" CACHE STRING "Emacs's module-file-suffix")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug or Release" FORCE)
endif()
# -O3 takes longer to build, and runs no faster.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

find_path(EMACS_MODULE_INCLUDE_DIR emacs-module.h)
if(NOT EMACS_MODULE_INCLUDE_DIR)
  message(FATAL_ERROR "emacs-module.h was not found; set EMACS_MODULE_INCLUDE_DIR to its folder")
endif()
find_package(Threads REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(yaml-cpp REQUIRED)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Most of a small file's compile time goes to its headers, which a unity build reads once for
# several files.  So the private names of a folder's sources must differ from each other.
function(compile_in_groups target)
  if(ASM_BLOX_GROUP_SIZE LESS 2)
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(folder "${source}" DIRECTORY)
    get_filename_component(folder "${folder}" NAME)
    list(LENGTH seen_in_${folder} seen)
    list(APPEND seen_in_${folder} "${source}")
    math(EXPR number "${seen} / ${ASM_BLOX_GROUP_SIZE}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder}_${number})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
                        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()

# The engine knows nothing of Emacs.
set(engine_folders base lang vm rules puzzle judge search)
list(TRANSFORM engine_folders APPEND /[a-z]*.cpp OUTPUT_VARIABLE engine_patterns)
file(GLOB engine_sources CONFIGURE_DEPENDS ${engine_patterns})
add_library(asm-blox-engine STATIC ${engine_sources})
compile_in_groups(asm-blox-engine)
target_compile_features(asm-blox-engine PUBLIC cxx_std_20)
target_include_directories(asm-blox-engine PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(asm-blox-engine PUBLIC Threads::Threads nlohmann_json::nlohmann_json
                      PRIVATE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(asm-blox-engine PUBLIC -Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow
                         $<$<BOOL:${ASM_BLOX_WERROR}>:-Werror>)
endif()
if(ASM_BLOX_SANITIZE)
  target_compile_options(asm-blox-engine PUBLIC -fsanitize=${ASM_BLOX_SANITIZE}
                         -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  target_link_options(asm-blox-engine PUBLIC -fsanitize=${ASM_BLOX_SANITIZE})
endif()

file(GLOB emacs_sources CONFIGURE_DEPENDS emacs/[a-z]*.cpp)
add_library(asm-blox-native MODULE ${emacs_sources})
compile_in_groups(asm-blox-native)
target_include_directories(asm-blox-native SYSTEM PRIVATE "${EMACS_MODULE_INCLUDE_DIR}")
target_link_libraries(asm-blox-native PRIVATE asm-blox-engine)
# The generator expression keeps multi-configuration builds from adding a subfolder.
set_target_properties(asm-blox-native PROPERTIES PREFIX "" SUFFIX "${ASM_BLOX_MODULE_SUFFIX}"
                      LIBRARY_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}>")

# Hidden visibility still exports the standard library's templates.
if(CMAKE_SYSTEM_NAME MATCHES "Linux|BSD")
  target_link_options(asm-blox-native PRIVATE
                      "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/emacs/exports.map")
endif()
