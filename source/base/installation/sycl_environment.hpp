// libsycl reads some of our settings itself: from the environment alone, and more strictly.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace urchin {

/// Rewrites this process's variables so that libsycl takes them as we do. Returns the complaints
/// that the loader will no longer have cause to make.
std::vector<std::string> prepareSyclEnvironment();

/// Sets ONEAPI_DEVICE_SELECTOR for this process and its children, and notes what the user wrote.
void replaceSelector(const std::string& selector);

/// How a message names a selector that is in force: by the user's own words, or by the option that
/// chose it.
std::string describeSelector(std::string_view selector);

/// For a libsycl with a loader linked in: has that loader open the adapters in a folder of ours,
/// and no others. Returns a complaint, or nothing.
std::string forceAdaptersOnSycl(const std::string& folder);

/// Whether UR_ADAPTERS_FORCE_LOAD holds what that chose, perhaps for a parent of another release.
bool adaptersAreForcedByUs();
void forgetForcedAdapters();

}  // namespace urchin
