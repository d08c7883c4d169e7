add_test_double(fake_xe address_space.cpp card.cpp copy_commands.cpp counters.cpp engine.cpp
                exports.cpp queries.cpp registers.cpp render_commands.cpp)
# The benchmark counts the instructions of the calling thread, which runs the requests.
target_compile_options(fake_xe PRIVATE -O2)
target_link_libraries(fake_xe PRIVATE Threads::Threads)
