add_library(ptx_interpreter STATIC
  body.cpp
  builtins.cpp
  declaration.cpp
  floats.cpp
  grid.cpp
  lexer.cpp
  linker.cpp
  memory.cpp
  module.cpp
  source.cpp
  special_registers.cpp
  statement.cpp
  synchronization.cpp
  thread.cpp
  opcodes/atomic.cpp
  opcodes/bitwise.cpp
  opcodes/collective.cpp
  opcodes/comparison.cpp
  opcodes/control.cpp
  opcodes/conversion.cpp
  opcodes/floating.cpp
  opcodes/integer.cpp
  opcodes/movement.cpp
  opcodes/surface.cpp)
set_target_properties(ptx_interpreter PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
urchin_unity(ptx_interpreter)
target_include_directories(ptx_interpreter PUBLIC ..)
target_link_libraries(ptx_interpreter PRIVATE urchin_warnings)
# Test kernels run for millions of instructions, in debug builds too.
target_compile_options(ptx_interpreter PRIVATE -O2 -ffp-contract=off)
# Its many templates take minutes to instrument. What matters is where a kernel touches memory.
if(URCHIN_SANITIZE)
  target_compile_options(ptx_interpreter PRIVATE -O1 -fno-sanitize=all)
  set_source_files_properties(opcodes/atomic.cpp opcodes/movement.cpp opcodes/surface.cpp
    PROPERTIES COMPILE_OPTIONS "-fsanitize=${URCHIN_SANITIZE};-fno-sanitize=undefined")
endif()
