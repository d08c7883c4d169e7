// Which release of DPC++ a library belongs to. Sonames and API versions do not tell releases apart.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace urchin {

/// A release of DPC++, such as 2025.3. It has no patch number, because patches keep the ABI.
struct Release {
  /// The reverse of `text`. Nothing for any other spelling.
  static std::optional<Release> parse(std::string_view text);
  std::string text() const;

  auto operator<=>(const Release&) const = default;

  uint32_t year;
  uint32_t update;
};

/// The releases as a message lists them: "2025.3, 2026.0".
std::string listReleases(std::span<const Release> releases);

/// The release whose ABI this library or program was built for.
Release ownRelease();

/// Whether a file has the ELF note that Urchin's build leaves. This is the one test of whether an
/// adapter is ours. It does not load the file, since an adapter that is loaded stays mapped.
bool isBuiltByUrchin(const std::string& path);

/// The release that Urchin's build, or else Intel's compiler, has noted in a file.
std::optional<Release> releaseOfFile(const std::string& path);

/// As `releaseOfFile`, but for a libsycl without a note it guesses from the soname.
std::optional<Release> releaseOfSycl(const std::string& libsycl);

/// From 2026.2 on, libsycl has a loader linked in, and uses no other. False for an unknown release.
inline bool syclHasOwnLoader(std::optional<Release> release) { return release >= Release{2026, 2}; }

/// Says that the library `other` is for another release than this library, which `self` names.
/// Empty if the releases are the same, or if the other's is not known.
std::string explainMismatch(const std::string& other, std::optional<Release> otherRelease,
                            std::string_view self);

}  // namespace urchin
