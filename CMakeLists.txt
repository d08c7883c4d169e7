cmake_minimum_required(VERSION 3.22)
project(Urchin VERSION 0.1.0 LANGUAGES C CXX)

option(URCHIN_BUILD_TESTS "Build the tests" OFF)
option(URCHIN_BUILD_EXAMPLES "Build the manual's examples" OFF)
option(URCHIN_WERROR "Treat warnings as errors" OFF)
set(URCHIN_SANITIZE "" CACHE STRING "The value of -fsanitize, such as thread")
set(URCHIN_DPCPP_ROOT "" CACHE PATH "A conda prefix with DPC++, for the SYCL tests and example")
set(URCHIN_POCL_ROOT "" CACHE PATH "A conda prefix with PoCL 7.1, for the tests on that driver")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
find_program(URCHIN_CCACHE ccache)
if(URCHIN_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${URCHIN_CCACHE})
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The build tree has the shape of an installation, so `urchin` finds its libraries in both.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

if(URCHIN_SANITIZE)
  add_compile_options(-fsanitize=${URCHIN_SANITIZE} -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=${URCHIN_SANITIZE})
endif()

add_library(urchin_warnings INTERFACE)
target_compile_options(urchin_warnings INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${URCHIN_WERROR}>:-Werror>)

include(third_party/dependencies.cmake)
include(scripts/codegen/generate.cmake)
add_subdirectory(source)
add_subdirectory(adapters/opencl)

if(URCHIN_BUILD_EXAMPLES OR URCHIN_BUILD_TESTS)
  add_subdirectory(docs/examples)
endif()
if(URCHIN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
