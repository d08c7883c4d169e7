#include "tools/doctor/allowlist.hpp"

#include <algorithm>
#include <cstdlib>
#include <regex>

#include "base/installation/device_numbering.hpp"
#include "base/os/files.hpp"
#include "base/text.hpp"

namespace urchin::tools::doctor {
namespace {

/// The first three keys take a word, and the others a regular expression.
constexpr std::string_view kKeys[] = {"BackendName",   "DeviceType",      "DeviceVendorId",
                                      "DriverVersion", "PlatformVersion", "DeviceName",
                                      "PlatformName"};
constexpr std::string_view kBackendNames[] = {"opencl",     "level_zero", "cuda", "hip",
                                              "native_cpu", "offload",    "host", "*"};
constexpr std::string_view kTypeNames[] = {"cpu", "gpu", "acc", "fpga", "host", "*"};

bool takesPattern(std::string_view key) { return std::find(kKeys, kKeys + 3, key) == kKeys + 3; }

std::string checkWord(std::string_view word, const char* kind,
                      std::span<const std::string_view> allowed) {
  if (std::find(allowed.begin(), allowed.end(), word) != allowed.end()) return {};
  return format("{} is not a {}; {}", quote(word), kind, suggest(word, allowed));
}

std::string checkValue(const std::string& key, const std::string& value) try {
  if (key == "BackendName") return checkWord(value, "backend", kBackendNames);
  if (key == "DeviceType") return checkWord(value, "device type", kTypeNames);
  if (key == "DeviceVendorId" && !std::regex_match(value, std::regex("0[xX][0-9a-fA-F]+")))
    return format("{} is not a vendor id, such as 0x8086", quote(value));
  std::regex().assign(value);
  return {};
} catch (const std::regex_error& error) {
  return format("{} is not a regular expression: {}", quote(value), error.what());
}

/// Returns the problem, if there is one.
std::string parse(std::string_view text, std::vector<std::map<std::string, std::string>>& entries) {
  if (!text.empty()) entries.emplace_back();
  while (!text.empty()) {
    const size_t colon = text.find(':');
    if (colon == text.npos) return format("{} is not Key:value", quote(text));
    const std::string key(text.substr(0, colon));
    if (auto problem = checkWord(key, "key", kKeys); !problem.empty()) return problem;
    text.remove_prefix(colon + 1);
    size_t end = std::min(text.find_first_of(",|"), text.size());
    std::string value(text.substr(0, end));
    if (takesPattern(key)) {
      end = text.find("}}");
      if (!text.starts_with("{{") || end == text.npos)
        return format("the value of {} must stand between {{{{ and }}}}", key);
      value = text.substr(2, end - 2);
      end += 2;
    }
    if (auto problem = checkValue(key, value); !problem.empty()) return problem;
    if (!entries.back().emplace(key, value).second) return format("one entry has {} twice", key);
    if (text.substr(end).starts_with('|')) entries.emplace_back();
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return {};
}

std::string propertyOf(const FoundDevice& device, std::string_view key) {
  if (key == "BackendName") return std::string(backendName(device.backend));
  if (key == "DeviceType") return std::string(deviceTypeName(device.type));
  if (key == "DeviceVendorId") return format("{:#x}", device.vendorId);
  if (key == "DriverVersion") return device.driverVersion;
  if (key == "PlatformVersion") return device.platform.version;
  return key == "DeviceName" ? device.name : device.platform.name;
}

}  // namespace

SyclConf::SyclConf(const std::string& libsycl) {
  if (!libsycl.empty()) file = format("{}/sycl.conf", folderOf(libsycl));
  if (const char* named = std::getenv("SYCL_CONFIG_FILE_NAME")) file = named;
}

std::optional<std::string> SyclConf::value(std::string_view name) const {
  std::optional<std::string> found;
  const std::string start = format("{}=", name);
  const std::string lines = readFile(file).valueOr("");
  for (const std::string_view line : split(lines, "\n")) {
    if (line.starts_with(start)) found = trim(line.substr(0, line.find('#')).substr(start.size()));
  }
  return found;
}

Allowlist::Allowlist(const std::string& libsycl) {
  if (const char* value = std::getenv("SYCL_DEVICE_ALLOWLIST")) {
    text = value;
  } else {
    const SyclConf conf(libsycl);
    file = conf.file;
    text = conf.value("SYCL_DEVICE_ALLOWLIST").value_or("");
  }
  problem = parse(text, entries);
}

bool Allowlist::admits(const FoundDevice& device) const {
  const auto matches = [&](const auto& pair) {
    const auto& [key, value] = pair;
    const std::string property = propertyOf(device, key);
    if (takesPattern(key)) return std::regex_match(property, std::regex(value));
    return property == value || (value == "acc" && property == "fpga");
  };
  return !problem.empty() || entries.empty() ||
         std::any_of(entries.begin(), entries.end(), [&](const auto& entry) {
           return std::all_of(entry.begin(), entry.end(), matches);
         });
}

std::string allowlistEntryFor(const FoundDevice& device) {
  return format("BackendName:{},DeviceType:{},DeviceVendorId:{:#x}", backendName(device.backend),
                deviceTypeName(device.type), device.vendorId);
}

}  // namespace urchin::tools::doctor
