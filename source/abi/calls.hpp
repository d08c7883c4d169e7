// The functions of every profile that do not match a method of the adapter's classes, turned into
// the general forms. The spec's `calls` names them.
#pragma once

#include "abi/device_calls.hpp"
#include "abi/kernel_calls.hpp"
#include "abi/memory_calls.hpp"
#include "abi/native_commands.hpp"
#include "abi/pool_calls.hpp"
