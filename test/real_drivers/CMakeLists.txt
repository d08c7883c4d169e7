# The programs of scripts/test-drivers. They are built with the rest, but CTest runs none of them,
# since the driver's packages move.

# Everything that the tests run.
add_custom_target(real_drivers DEPENDS fake_xe)

# The Urchin that they run on, unless the script is given another.
add_custom_target(real_drivers_runtime DEPENDS ur_loader ur_adapter_opencl ur_adapter_level_zero)
