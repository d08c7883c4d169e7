// libsycl reads some of our settings itself: from the environment alone, and more strictly.
#pragma once

#include <string>
#include <vector>

namespace urchin {

/// Rewrites this process's variables so that libsycl takes them as we do. Returns the complaints
/// that the loader will no longer have cause to make.
std::vector<std::string> prepareSyclEnvironment();

/// For a libsycl with a loader linked in: has that loader open the adapters in a folder of ours,
/// and no others. Returns a complaint, or nothing.
std::string forceAdaptersOnSycl(const std::string& folder);

/// Whether UR_ADAPTERS_FORCE_LOAD holds what that chose, perhaps for a parent of another release.
bool adaptersAreForcedByUs();
void forgetForcedAdapters();

}  // namespace urchin
