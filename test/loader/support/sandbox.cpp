#include "support/sandbox.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <filesystem>
#include <stdexcept>

namespace fs = std::filesystem;

testing::Matcher<const std::string&> Says(const Lines& parts) {
  std::vector<testing::Matcher<const std::string&>> matchers;
  for (const std::string& part : parts) matchers.emplace_back(testing::HasSubstr(part));
  return testing::AllOfArray(matchers);
}

Lines linesWith(const Lines& lines, const std::string& part) {
  Lines found;
  for (const std::string& line : lines) {
    if (line.find(part) != std::string::npos) found.push_back(line);
  }
  return found;
}

std::string nameOf(ur_platform_handle_t platform) {
  char name[4096] = "";
  EXPECT_OK(urPlatformGetInfo(platform, UR_PLATFORM_INFO_NAME, sizeof name, name, nullptr));
  return name;
}

void Sandbox::SetUp() {
  Lines unwanted;
  for (char** entry = environ; *entry; ++entry) {
    const std::string text = *entry;
    for (const char* prefix :
         {"UR_", "URCHIN_", "SYCL_", "XPTI_", "ONEAPI_", "OCL_ICD_", "LD_LIBRARY_PATH="}) {
      if (text.starts_with(prefix)) unwanted.push_back(text.substr(0, text.find('=')));
    }
  }
  for (const std::string& name : unwanted) unsetenv(name.c_str());
  set("URCHIN_CONFIG", "/dev/null");

  std::string pattern = fs::canonical(fs::temp_directory_path()) / "urchin-test-XXXXXX";
  ASSERT_NE(mkdtemp(pattern.data()), nullptr);
  folder_ = pattern;
  fs::current_path(folder_);
}

void Sandbox::TearDown() {
  // The recorders go with the fixture, so no callback may outlive it.
  urLoaderTearDown();
  if (!folder_.empty()) fs::remove_all(folder_);
}

void Sandbox::set(const char* variable, const std::string& value) {
  setenv(variable, value.c_str(), 1);
}

std::string Sandbox::place(const std::string& folder, const std::string& name,
                           const std::string& library) const {
  std::string file = path(folder + "/libur_adapter_" + name + ".so.0");
  fs::create_directories(path(folder));
  fs::copy_file(library, file);
  return file;
}

void Sandbox::addLibrary(const std::string& library) {
  const char* earlier = getenv("UR_ADAPTERS_FORCE_LOAD");
  set("UR_ADAPTERS_FORCE_LOAD", earlier ? earlier + ("," + library) : library);
}

fake::Adapter& Sandbox::addFake(const std::string& name) const {
  const std::string file = place("forced", name);
  addLibrary(file);
  void* library = dlopen(file.c_str(), RTLD_NOW);
  if (!library) throw std::runtime_error(dlerror());
  return *reinterpret_cast<decltype(&fakeAdapter)>(dlsym(library, "fakeAdapter"))();
}

void Sandbox::require(ur_result_t result) {
  if (result != UR_RESULT_SUCCESS)
    throw std::runtime_error("a preparing call returned " + std::to_string(result));
}

std::vector<ur_adapter_handle_t> Sandbox::adapters() {
  uint32_t count = 0;
  require(urAdapterGet(0, nullptr, &count));
  std::vector<ur_adapter_handle_t> handles(count);
  if (count > 0) require(urAdapterGet(count, handles.data(), nullptr));
  return handles;
}

Recorder& Sandbox::listen(ur_adapter_handle_t adapter, ur_logger_level_t level) {
  Recorder& recorder = recorders_.emplace_back();
  require(urAdapterSetLoggerCallback(adapter, Recorder::callback, &recorder, level));
  return recorder;
}
