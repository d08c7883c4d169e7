# Runs the generator when CMake configures, so that editors and linters find its files too.
set(URCHIN_GENERATED ${PROJECT_BINARY_DIR}/generated)

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS
     scripts/spec/*.yaml scripts/codegen/*.py scripts/codegen/*.j2 adapters/*/adapter.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})

execute_process(COMMAND ${URCHIN_PYTHON} -B -m codegen --out ${URCHIN_GENERATED}
                WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/scripts
                COMMAND_ERROR_IS_FATAL ANY)
