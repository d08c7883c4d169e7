// Usage: PROGRAM [CASE | --skip=CASE]...
// Progress goes to stdout and only failures to stderr, which a passing run leaves empty.
#include "harness.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <set>
#include <stdexcept>
#include <vector>

namespace harness {
namespace {

namespace fs = std::filesystem;

struct Case {
  std::string_view name;
  void (*body)();
  Visibility visibility;
  bool named = false;
  bool skipped = false;
};

struct Skipped {
  std::string reason;
};

// Collects one of a child's streams. Unlike a pipe, it cannot fill up.
class Capture {
 public:
  Capture() { CHECK(file_ != nullptr); }

  int descriptor() const { return fileno(file_.get()); }

  std::string text() const {
    CHECK_EQ(std::fseek(file_.get(), 0, SEEK_SET), 0);
    std::string text;
    for (int c = 0; (c = std::fgetc(file_.get())) != EOF;) text += static_cast<char>(c);
    return text;
  }

 private:
  std::unique_ptr<FILE, int (*)(FILE*)> file_{std::tmpfile(), std::fclose};
};

std::vector<Case>& cases() {
  static std::vector<Case> all;
  return all;
}

std::set<fs::path> mappedFilesStartingWith(const std::string& prefix) {
  std::set<fs::path> files;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    const auto start = line.find('/');
    if (start == std::string::npos) continue;
    const fs::path file = line.substr(start);
    if (file.filename().string().starts_with(prefix)) files.insert(file);
  }
  return files;
}

void checkOnlyCopy(const std::string& variable) {
  const char* value = std::getenv(variable.c_str());
  if (value == nullptr) fail(variable + " must name the library that this run is meant to load");
  const fs::path expected = fs::canonical(value);
  const std::string name = expected.filename();
  const auto mapped = mappedFilesStartingWith(name.substr(0, name.find(".so")) + ".so");
  if (mapped == std::set{expected}) return;

  std::string found;
  for (const fs::path& file : mapped) found += " " + file.string();
  fail("expected only " + expected.string() + ", but found" + (found.empty() ? " none" : found));
}

bool select(std::string_view argument) {
  constexpr std::string_view skipOption = "--skip=";
  const bool skip = argument.starts_with(skipOption);
  if (skip) argument.remove_prefix(skipOption.size());
  const auto found = std::ranges::find(cases(), argument, &Case::name);
  if (found == cases().end()) {
    std::cerr << "there is no case called " << argument << '\n';
    return false;
  }
  (skip ? found->skipped : found->named) = true;
  return true;
}

bool runSelected() {
  const bool onlyNamed = std::ranges::any_of(cases(), &Case::named);
  bool passed = true;
  for (const Case& each : cases()) {
    if (!each.named && (onlyNamed || each.visibility == Visibility::hidden)) continue;
    if (each.skipped) {
      std::cout << each.name << ": skipped\n";
    } else {
      passed &= run(each.name, each.body);
    }
  }
  return run("libraries", checkLibraries) && passed;
}

}  // namespace

void fail(const std::string& message, Location where) {
  throw std::runtime_error(std::string(where.file_name()) + ':' + std::to_string(where.line()) +
                           ": " + message);
}

void skip(const std::string& reason) {
  if (std::getenv("URCHIN_TEST_MAY_SKIP") == nullptr) throw std::runtime_error(reason);
  throw Skipped{reason};
}

bool judgingData() { return std::getenv("URCHIN_TEST_IGNORE_DATA") == nullptr; }

bool run(std::string_view name, void (*body)()) {
  // Flushed, so that a crash or a time-out shows which case it was in.
  std::cout << name << ": " << std::flush;
  try {
    body();
  } catch (const Skipped& skipped) {
    std::cout << "skipped, as " << skipped.reason << '\n' << std::flush;
    return true;
  } catch (const std::exception& error) {
    std::cout << "FAILED\n" << std::flush;
    std::cerr << name << ": " << error.what() << '\n';
    return false;
  }
  std::cout << "ok\n" << std::flush;
  return true;
}

void checkLibraries() {
  checkOnlyCopy("URCHIN_TEST_LOADER");
  checkOnlyCopy("URCHIN_TEST_ADAPTER");
}

Output runAlone(const std::string& name, Location where) {
  const Capture out;
  const Capture err;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, out.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.descriptor(), STDERR_FILENO);
  std::string self = fs::read_symlink("/proc/self/exe");
  std::string argument = name;
  char* const words[] = {self.data(), argument.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawn(&child, self.c_str(), &actions, nullptr, words, environ);
  posix_spawn_file_actions_destroy(&actions);
  CHECK_EQ(error, 0);

  int status = 0;
  CHECK_EQ(waitpid(child, &status, 0), child);
  if (status == 0) return {out.text(), err.text()};
  const std::string ending =
      WIFSIGNALED(status) ? "got signal " + show(WTERMSIG(status)) : "failed";
  fail("the child " + ending + ":\n" + out.text() + err.text(), where);
}

void checkContains(const std::string& text, const std::string& part, Location where) {
  if (text.find(part) == std::string::npos) fail("no \"" + part + "\" in:\n" + text, where);
}

Registration::Registration(std::string_view name, void (*body)(), Visibility visibility) {
  cases().push_back({name, body, visibility});
}

}  // namespace harness

int main(int argc, char** argv) {
  if (!std::all_of(argv + 1, argv + argc, harness::select)) return 2;
  return harness::runSelected() ? EXIT_SUCCESS : EXIT_FAILURE;
}
