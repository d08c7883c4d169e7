#pragma once

#include <string>

#include "base/reflection.hpp"

namespace urchin {

std::string printValue(const reflected::Type& type, const void* value);

/// The answer to a query, which takes `size` bytes.
std::string printAnswer(const reflected::Member& answer, const void* value, size_t size);

/// A call's arguments from its parameter pack. What a failed call left in its outputs means
/// nothing, so `withOutputs` can leave that unread.
std::string printArguments(const reflected::Function& function, const void* pack,
                           bool withOutputs = true);

}  // namespace urchin
