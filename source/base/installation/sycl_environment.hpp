// Prepares the environment for libsycl, which reads some of our settings itself. It does not read
// the config file, and its parsers are stricter than ours.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace urchin {

/// Rewrites this process's variables so that libsycl understands them as we do. Returns the
/// complaints about the original values, which the loader will no longer see.
std::vector<std::string> prepareSyclEnvironment();

/// Sets ONEAPI_DEVICE_SELECTOR for this process and its children, and notes what the user wrote.
void replaceSelector(const std::string& selector);

/// Describes the selector in force for a message: as the user wrote it, or by the option that chose
/// it.
std::string describeSelector(std::string_view selector);

/// Sets UR_ADAPTERS_FORCE_LOAD so that the loader linked into libsycl opens Urchin's adapters in
/// `folder`, and no others. Returns a complaint, or an empty string.
std::string forceAdaptersOnSycl(const std::string& folder);

/// Whether UR_ADAPTERS_FORCE_LOAD holds the choice of `forceAdaptersOnSycl` and not the user's. The
/// value may be inherited from a parent process of another release.
bool adaptersAreForcedByUs();
/// Unsets UR_ADAPTERS_FORCE_LOAD if it holds such a choice.
void forgetForcedAdapters();

}  // namespace urchin
