# Runs the generator when CMake configures, so that editors and linters find its files too.
set(URCHIN_GENERATED ${PROJECT_BINARY_DIR}/generated)

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS
     scripts/spec/*.yaml scripts/codegen/*.py scripts/codegen/*.j2 adapters/*/adapter.yaml
     test/contract/*/adapter.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})

# -DURCHIN_DEFAULT_<SETTING>=VALUE changes a setting's default.
get_cmake_property(variables CACHE_VARIABLES)
list(FILTER variables INCLUDE REGEX "^URCHIN_DEFAULT_")
set(defaults)
foreach(variable IN LISTS variables)
  string(REPLACE "URCHIN_DEFAULT_" "" name ${variable})
  string(REPLACE ";" "\\;" value "${${variable}}")
  list(APPEND defaults "--default=${name}=${value}")
endforeach()

set(codegen ${URCHIN_PYTHON} -B -m codegen)
if(URCHIN_BUILD_TESTS)
  list(APPEND codegen --test-adapter ${PROJECT_SOURCE_DIR}/test/contract/minimal/adapter.yaml)
endif()

execute_process(COMMAND ${codegen} --out ${URCHIN_GENERATED} ${defaults}
                WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/scripts
                COMMAND_ERROR_IS_FATAL ANY)
configure_file(include/urchin.h ${URCHIN_GENERATED}/include/urchin.h COPYONLY)

# Each later release's files go to generated-RELEASE.
file(GLOB profiles RELATIVE ${PROJECT_SOURCE_DIR}/scripts/spec/profiles scripts/spec/profiles/*.yaml)
list(TRANSFORM profiles REPLACE "\\.yaml$" "")
list(SORT profiles COMPARE NATURAL)
list(POP_FRONT profiles)
if(URCHIN_SANITIZE)
  set(profiles "")
endif()
set(URCHIN_RELEASES all CACHE STRING "The DPC++ releases to serve besides 2025.3, or `all`")
set(URCHIN_LATER_RELEASES ${URCHIN_RELEASES})
if(URCHIN_RELEASES STREQUAL all)
  set(URCHIN_LATER_RELEASES ${profiles})
endif()
foreach(release IN LISTS URCHIN_LATER_RELEASES)
  set(folder ${URCHIN_GENERATED}-${release})
  execute_process(COMMAND ${codegen} --profile ${release} --out ${folder}
                  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/scripts
                  COMMAND_ERROR_IS_FATAL ANY)
  configure_file(include/urchin.h ${folder}/include/urchin.h COPYONLY)
endforeach()
