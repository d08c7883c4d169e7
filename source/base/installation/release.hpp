// Which release of DPC++ a library belongs to. Sonames and API versions do not say.
#pragma once

#include <string>
#include <string_view>

namespace urchin {

/// The one whose ABI this library or program has, such as "2025.3".
std::string_view ownRelease();

/// From the note that Intel's compiler, or our build, leaves in a library. Empty if it has none.
std::string releaseOfFile(const std::string& path);
/// The same, or else a guess from the soname. Empty if that is unknown too.
std::string releaseOfSycl(const std::string& libsycl);

/// From 2026.2 on, libsycl has a loader linked in, and uses no other.
inline bool syclHasOwnLoader(std::string_view release) { return release >= "2026.2"; }

/// Why a library cannot work with this one, which `self` names. Empty unless that is known.
std::string explainMismatch(const std::string& path, std::string_view itsRelease,
                            std::string_view self);

}  // namespace urchin
