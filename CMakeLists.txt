# A checkout: the module, and with it the tests, the fuzzers and the packages.

cmake_minimum_required(VERSION 3.18)
project(asm-blox CXX)

option(ASM_BLOX_TESTS "Build the engine's tests, which need Catch2" OFF)
option(ASM_BLOX_FUZZ "Build the fuzzers, which need Clang" OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_subdirectory(module)
if(ASM_BLOX_TESTS OR ASM_BLOX_FUZZ)
  add_subdirectory(tests)
endif()

include(cmake/Package.cmake)
