// Translates API calls that have no matching method on the adapter's classes into the general forms
// that core takes. These serve every release. The `calls` entries of the spec name them.
#pragma once

#include "abi/device_calls.hpp"
#include "abi/kernel_calls.hpp"
#include "abi/memory_calls.hpp"
#include "abi/native_commands.hpp"
#include "abi/pool_calls.hpp"
