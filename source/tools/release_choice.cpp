#include "tools/release_choice.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "base/diagnosis.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "tools/doctor/child.hpp"
#include "tools/doctor/elf.hpp"
#include "tools/doctor/linker_listing.hpp"
#include "tools/error.hpp"
#include "tools/installation.hpp"

namespace urchin::tools {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

/// As execvp would find it, with links left alone: a virtual environment's Python is one.
fs::path executableNamed(const std::string& word) {
  const auto runs = [](const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
  };
  if (word.find('/') != word.npos) return runs(word) ? fs::absolute(word) : "";
  const std::string folders = variable("PATH");
  for (const std::string_view folder : split(folders, ":")) {
    if (runs(fs::path(folder) / word)) return fs::absolute(fs::path(folder) / word);
  }
  return {};
}

/// The newest, by its soname.
std::string syclIn(const fs::path& folder) {
  std::string found;
  for (const std::string& name : listFolder(folder).valueOr({})) {
    if (name.starts_with("libsycl.so.") && split(name, ".").size() == 3) found = folder / name;
  }
  return found;
}

std::string linkedSycl(const fs::path& program) {
  if (doctor::LinkNeeds(program).libraries.empty()) return {};
  // As in ldd, the dynamic linker maps the files and runs none.
  const auto trace = doctor::runChild({doctor::LinkNeeds("/proc/self/exe").interpreter, program},
                                      {{"LD_TRACE_LOADED_OBJECTS", "1"}}, doctor::Seconds(30));
  for (const std::string& file : doctor::LinkerListing(program, trace.output).files) {
    const std::string_view name = fileNameOf(file);
    if (name.starts_with("libsycl.so") || name.starts_with("libsycl-preview.so")) return file;
  }
  return {};
}

/// The program that a script's first line names, or the script itself.
fs::path interpreterOf(const fs::path& script) {
  std::array<char, 256> line{};
  std::ifstream(script).getline(line.data(), line.size());
  if (line[0] != '#' || line[1] != '!') return script;
  for (const std::string_view word : split(&line[2], " \t\r")) {
    if (!word.empty() && word[0] != '-' && fileNameOf(word) != "env")
      return executableNamed(std::string(word));
  }
  return script;
}

struct Sycl {
  std::string file;
  /// Otherwise it is only what the program is likely to load.
  bool isLinked = false;
};

/// Launchers such as mpirun, gdb and env name the real program in a later word.
Sycl findSycl(const std::vector<std::string>& words) {
  constexpr size_t kMostExamined = 4;
  size_t examined = 0;
  for (const std::string& word : words) {
    const fs::path given = executableNamed(word);
    if (given.empty()) continue;
    const fs::path program = interpreterOf(given);
    // Wheels and conda packages find libsycl in their own prefix before any other place.
    if (program.filename().string().starts_with("python") || program == "/bin/sh") {
      const fs::path prefix = (program == "/bin/sh" ? given : program).parent_path().parent_path();
      if (std::string file = syclIn(prefix / "lib"); !file.empty()) return {file};
      if (program != "/bin/sh" && !exists(prefix / "pyvenv.cfg")) {
        if (std::string file = syclIn(variable("HOME") + "/.local/lib"); !file.empty())
          return {file};
      }
    }
    if (std::string file = linkedSycl(program); !file.empty()) return {file, &word == words.data()};
    if (++examined == kMostExamined) break;
  }
  const std::string folders = format("{}/lib:{}/lib:{}", variable("VIRTUAL_ENV"),
                                     variable("CONDA_PREFIX"), variable("LD_LIBRARY_PATH"));
  for (const std::string_view folder : split(folders, ":")) {
    if (std::string file = syclIn(folder); !file.empty()) return {file};
  }
  return {};
}

}  // namespace

std::string chooseRelease(const std::vector<std::string>& words,
                          const std::optional<std::string>& wanted) {
  const std::vector<std::string> served = installedReleases();
  const Sycl sycl = findSycl(words);
  if (wanted) {
    // A patch number is how people know their release.
    const auto parts = split(trim(*wanted), ".");
    std::string release = parts.size() < 2 ? *wanted : format("{}.{}", parts[0], parts[1]);
    if (std::ranges::count(served, release) == 0) {
      std::string all;
      for (const std::string& each : served) all += (all.empty() ? "" : ", ") + each;
      throw Error(format("--abi: {} is not a release that this installation serves; they are {}",
                         quote(*wanted), all),
                  ExitStatus::Usage);
    }
    // Only a note is certain: a soname spans releases.
    const std::string linked = sycl.isLinked ? releaseOfFile(sycl.file) : "";
    if (linked.empty() || linked == release) return release;
    throw Error(format("--abi: {} is for DPC++ {}, and would crash on a loader for DPC++ {}",
                       sycl.file, linked, release));
  }
  const auto mismatch = checkSyclRelease(sycl.file, served);
  if (mismatch && sycl.isLinked) throw Error(mismatch->text());
  const std::string release = releaseOfSycl(sycl.file);
  if (mismatch && syclHasOwnLoader(release))
    std::fprintf(stderr, "urchin: %s\n", mismatch->text().c_str());
  return mismatch || release.empty() ? served.front() : release;
}

}  // namespace urchin::tools
