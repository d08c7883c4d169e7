#pragma once

#include <functional>
#include <string_view>

namespace conformance {

// What follows `name` in the last argument that starts with it, or null.
const char* option(int argc, char** argv, std::string_view name);

// Finds the devices, runs the cases in this process and returns the exit status. `prepare` runs
// once GoogleTest has read its flags. A caller that gives it prints the summary itself.
int runSuite(int argc, char** argv, const std::function<void()>& prepare = {});

}  // namespace conformance
