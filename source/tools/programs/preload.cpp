#include "tools/programs/preload.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/message.hpp"
#include "base/text.hpp"
#include "tools/common/error.hpp"

namespace urchin::tools {
namespace {

namespace fs = std::filesystem;

/// The dynamic linker splits at spaces and colons, expands `$LIB` and the like, and has no escapes.
bool fitsInPreload(const fs::path& path) {
  return path.is_absolute() && path.native().find_first_of(" :$") == std::string::npos;
}

/// Makes a temporary folder that only this user can change. Anyone who could write there could
/// choose code for the user's programs to run.
fs::path privateFolder() {
  std::error_code error;
  fs::path temporary = fs::temp_directory_path(error);
  if (error || !fitsInPreload(temporary)) temporary = "/tmp";
  fs::path folder = temporary / format("urchin-{}", geteuid());

  struct stat found{};
  if ((mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) ||
      lstat(folder.c_str(), &found) != 0) {
    const char* reason = std::strerror(errno);
    throw Error(
        format("cannot create {}: {}; set TMPDIR to another folder", folder.string(), reason));
  }
  if (!S_ISDIR(found.st_mode) || found.st_uid != geteuid() ||
      (found.st_mode & (S_IWGRP | S_IWOTH))) {
    throw Error(format("{} is not a folder that only you can change; remove it, or set TMPDIR",
                       folder.string()));
  }
  return folder;
}

/// Makes a symbolic link to the library. The link is never removed, because each process that the
/// program starts later needs it too.
fs::path linkTo(const fs::path& library) {
  fs::path link =
      privateFolder() / format("{:016x}-{}", fs::hash_value(library), library.filename().string());
  std::error_code ignored;
  if (fs::read_symlink(link, ignored) == library) return link;
  // The link is renamed into place, so that a concurrent run never finds it missing.
  const fs::path fresh = format("{}.{}", link.string(), getpid());
  fs::remove(fresh);
  fs::create_symlink(library, fresh);
  fs::rename(fresh, link);
  return link;
}

}  // namespace

std::string withPreload(std::string_view preloads, const fs::path& library) {
  std::string result = fitsInPreload(library) ? library : linkTo(library);
  for (const std::string_view entry : split(preloads, " :")) {
    std::error_code ignored;
    if (!entry.empty() && !fs::equivalent(entry, library, ignored))
      result.append(":").append(entry);
  }
  return result;
}

}  // namespace urchin::tools
