// What we read from the environment, the system's files, drivers and our own other processes.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "base/installation/icd.hpp"
#include "base/log/foreign.hpp"
#include "base/log/output.hpp"
#include "base/on_exit.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"
#include "invariants.hpp"
#include "opencl/extensions.hpp"
#include "parsers.hpp"
#include "tools/doctor/allowlist.hpp"
#include "tools/doctor/images/device_images.hpp"
#include "tools/doctor/probe.hpp"
#include "tools/programs/link_needs.hpp"
#include "tools/programs/linker_listing.hpp"
#include "tools/trace/formats.hpp"

namespace urchin::invariants {
namespace {

namespace doctor = tools::doctor;

/// Unlike setenv, it keeps no copy of each value for ever.
class Variable {
 public:
  Variable(const char* name, std::string_view value)
      : name_(name), entry_(format("{}={}", name, value)) {
    putenv(entry_.data());
  }
  Variable(const Variable&) = delete;
  ~Variable() { unsetenv(name_); }

 private:
  const char* name_;
  std::string entry_;
};

class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes) {
    require(write(file_, bytes.data(), bytes.size()) == std::ssize(bytes), "the input is saved");
  }
  MemoryFile(const MemoryFile&) = delete;
  ~MemoryFile() { close(file_); }

  std::string path() const { return format("/proc/self/fd/{}", file_); }

 private:
  int file_ = memfd_create("input", MFD_CLOEXEC);
};

void requirePartOf(std::string_view text, const std::vector<std::string>& parts) {
  for (const std::string& part : parts)
    require(text.find(part) != text.npos, "names are taken as they stand");
}

}  // namespace

void settings(std::string_view text) {
  const Variable variables[] = {{"URCHIN_CONFIG", "/dev/null"},
                                {"UR_DISABLE_LOGS", text},
                                {"SYCL_UR_TRACE", text},
                                {"URCHIN_USM_POOL_LIMIT", text},
                                {"UR_ENABLE_LAYERS", text}};
  SettingsReader reader;
  (void)reader.readSwitch(declared::disableLogs);
  (void)reader.readInteger(declared::syclTrace);
  (void)reader.readSize(declared::usmPoolLimit);
  for (const std::string& layer : reader.readNames(declared::layers))
    require(std::ranges::count(declared::layers.choices, layer) == 1, "a layer is a known one");
  for (const std::string& complaint : reader.takeComplaints())
    require(complaint.find('\n') == complaint.npos, "a complaint is one line");
  // It only expands the pattern and looks.
  (void)log::Output::check(text);
}

void driverText(std::string_view text) {
  const int version = cl::versionIn(text);
  require(
      version == 0 || text.starts_with(format("OpenCL {}.{}", version / 100, version / 10 % 10)),
      "a version is the one in the text");
  const std::string_view first = text.substr(0, text.find(' '));
  require(cl::listContains(text, first), "a list has its first name");
  (void)log::foreignThreshold(text);
  require(text.ends_with(log::afterForeignHeader(text).value_or("")), "only a header is dropped");
  require(text.starts_with(Diagnosis::parse(text).cause), "a diagnosis starts with its cause");
  (void)checkSyclRelease(std::string(text), {Release{2025, 3}});
  if (const auto release = Release::parse(text))
    require(release->text() == text, "a release has one spelling");
}

void icdFile(std::string_view bytes) {
  // As an ICD file, which ocl-icd takes by name. Then as the ICD loader itself.
  const MemoryFile file(bytes), oclIcd("OPENCL_VENDOR_PATH");
  const std::string path =
      std::filesystem::temp_directory_path() / format("urchin-fuzz-{}.icd", getpid());
  const OnExit remove([&] { unlink(path.c_str()); });
  unlink(path.c_str());
  require(symlink(file.path().c_str(), path.c_str()) == 0, "the ICD file is made");
  const Variable named("OCL_ICD_VENDORS", path);
  const IcdSearch search = searchIcds(oclIcd.path());
  for (const Icd& icd : search.drivers) {
    require(!icd.library.empty() && bytes.starts_with(icd.library) &&
                icd.library.find('\n') == icd.library.npos,
            "a driver's name is the file's one line");
  }
  require(!search.drivers.empty() || !search.faults.empty(), "a file gives a driver or a fault");
  (void)searchIcds(file.path());
}

void programElf(std::string_view bytes) {
  const tools::LinkNeeds needs(MemoryFile(bytes).path());
  requirePartOf(bytes, {needs.interpreter, needs.rpath});
  requirePartOf(bytes, needs.libraries);
  require(needs.libraries.size() <= bytes.size() / 16, "each library has an entry of its own");
  const MemoryFile file(bytes);
  (void)releaseOfFile(file.path());
  for (const doctor::DeviceImage& image : doctor::listDeviceImages(file.path())) {
    require(image.offset < bytes.size(), "an image starts within the file");
  }
}

void linkerOutput(std::string_view text) {
  const tools::LinkerListing listing("./app", text);
  for (const auto* names : {&listing.files, &listing.missing, &listing.errors})
    requirePartOf(text, *names);
  const Diagnosis diagnosis = explainLoadFailure("libdriver.so", text);
  require(!diagnosis.cause.empty() && !diagnosis.remedy.empty(), "a failure has a remedy");
}

void allowlist(std::string_view text) {
  const MemoryFile conf(format("SYCL_DEVICE_ALLOWLIST={}", text));
  const Variable named("SYCL_CONFIG_FILE_NAME", conf.path());
  const doctor::Allowlist list("");
  tools::FoundDevice device;
  device.name = "A";
  const bool admitted = list.admits(device);
  require(admitted || list.problem.empty(), "a list that libsycl refuses hides no device");
}

void probeMessages(std::string_view bytes) {
  std::string again;
  const auto messages = doctor::decodeAll(bytes);
  for (const doctor::Message& message : messages) {
    require(!message.empty(), "a message has a kind");
    again += doctor::encode(message);
  }
  require(doctor::decodeAll(again) == messages, "messages read back");
}

void traceFeed(std::string_view bytes) {
  tools::TraceFeed feed;
  tools::Timeline timeline;
  tools::TraceSummary summary;
  size_t events = 0;
  const size_t half = bytes.size() / 2;
  for (const std::string_view part : {bytes.substr(0, half), bytes.substr(half)}) {
    for (const tools::TraceEvent& event : feed.parse(part)) {
      ++events;
      require(traceText(event, 1).ends_with('\n'), "an event is whole lines");
      require(timeline.next(event, 1).ends_with('}'), "an event is one object");
      if (event.isCall()) summary.add(event);
    }
  }
  (void)summary.table();
  const size_t lines = std::ranges::count(bytes, '\n') + (!bytes.empty() && bytes.back() != '\n');
  require(events + feed.damagedLines() == lines, "each line is an event, or counted as damaged");
}

}  // namespace urchin::invariants
