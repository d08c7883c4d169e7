// Turns the API's values and calls into text, for tracing and for the functions of ur_print.h.
#pragma once

#include <string>

#include "base/reflection.hpp"

namespace urchin {

std::string printValue(const reflected::Type& type, const void* value);

/// Prints the answer to a query. `value` holds `size` bytes.
std::string printAnswer(const reflected::Member& answer, const void* value, size_t size);

/// Prints a call's arguments. `pack` is its `ur_*_params_t`, which has a pointer to each argument.
/// Pass false for `withOutputs` after a failed call, whose outputs may be uninitialised.
std::string printArguments(const reflected::Function& function, const void* pack,
                           bool withOutputs = true);

}  // namespace urchin
