#include "tools/doctor/filters.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/installation/device_numbering.hpp"
#include "base/installation/sycl_environment.hpp"
#include "base/message.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"

namespace urchin::tools::doctor {
namespace {

std::string label(const FoundDevice& device) {
  return format("{} ({}, {})", device.id(), deviceTypeName(device.type), device.name);
}

/// Explains why libsycl would reject or misread a selector. Nothing if libsycl reads it as we do.
std::optional<Diagnosis> checkSpelling(std::string_view selector) {
  for (const auto& filter : DeviceSelector::parse(selector).filters) {
    if (filter.type == UR_DEVICE_TYPE_ALL || filter.levels.size() == 1) continue;
    return Diagnosis{format("libsycl rejects ONEAPI_DEVICE_SELECTOR={}, which asks for parts of a "
                            "device that it names by type",
                            quote(selector)),
                     "name that device by its index, or by *"};
  }
  const std::string strict = DeviceSelector::forSycl(selector);
  if (!strict.empty() && strict == trim(selector, ",;")) return std::nullopt;
  return Diagnosis{
      format(
          "libsycl rejects or misreads ONEAPI_DEVICE_SELECTOR={}, although Urchin accepts it, so "
          "SYCL programs fail",
          quote(selector)),
      strict.empty() ? "unset ONEAPI_DEVICE_SELECTOR instead of leaving it empty"
                     : format("write it as {}, as `urchin run` does", quote(strict))};
}

}  // namespace

void checkTraceVariable(Section& section) {
  if (!std::getenv("SYCL_PI_TRACE")) return;
  section.add("setting", State::Warning,
              {"libsycl ends a program that starts with SYCL_PI_TRACE set",
               "rename it to SYCL_UR_TRACE, as `urchin run` does"});
}

void applySelector(std::vector<FoundDevice>& devices, const std::string& libsycl, bool forSycl,
                   Section& section) {
  constexpr char kLink[] = "selector";
  const char* text = std::getenv("ONEAPI_DEVICE_SELECTOR");
  // `urchin run` passes the config file's selector on to libsycl.
  const std::string configured = SettingsReader().find(declared::deviceSelector).value;
  if (!text && !configured.empty()) text = configured.c_str();
  const SyclConf conf(libsycl);
  const auto inherited = conf.value("ONEAPI_DEVICE_SELECTOR");
  if (!text && inherited) {
    text = inherited->c_str();
    section.ok(kLink, format("ONEAPI_DEVICE_SELECTOR comes from {}", conf.file));
  }
  if (!text) return section.ok(kLink, "ONEAPI_DEVICE_SELECTOR is not set");
  if (text == configured.c_str())
    section.ok(kLink,
               "ONEAPI_DEVICE_SELECTOR comes from the config file; `urchin config` names it");
  const std::string setting = describeSelector(text);
  const auto selector = DeviceSelector::parse(text);
  for (const std::string& problem : selector.problems) {
    section.add(kLink, State::Broken,
                {format("{}: {}", setting, problem), "correct or unset ONEAPI_DEVICE_SELECTOR"});
  }
  if (!selector.problems.empty()) return devices.clear();
  if (const auto misspelt = checkSpelling(text)) {
    section.add(kLink, forSycl ? State::Broken : State::Warning, *misspelt);
    if (forSycl) return devices.clear();
  }

  std::vector<std::string> excluded;
  std::erase_if(devices, [&](const FoundDevice& device) {
    if (device.isSelectedBy(selector)) return false;
    excluded.push_back(label(device));
    return true;
  });
  if (excluded.empty()) return section.ok(kLink, setting + " hides nothing");
  if (devices.empty())
    return section.add(kLink, State::Broken, explainEmptySelection(text, excluded));
  for (const std::string& device : excluded) {
    section.add(kLink, State::Warning,
                {format("{} excludes {}", setting, device),
                 "if you want that device, add its id to the selector or unset it"});
  }
}

void applyAllowlist(const Allowlist& allowlist, std::vector<FoundDevice>& devices,
                    Section& section) {
  constexpr char kLink[] = "allowlist";
  // `urchin run` overrides a list in sycl.conf, but not one in the environment.
  const bool isInForce = allowlist.file.empty();
  const State state = isInForce ? State::Broken : State::Warning;
  const std::string setting = isInForce ? format("SYCL_DEVICE_ALLOWLIST={}", quote(allowlist.text))
                                        : format("SYCL_DEVICE_ALLOWLIST in {}", allowlist.file);
  const std::string remedy = format("{}set SYCL_DEVICE_ALLOWLIST= (empty) in the environment",
                                    isInForce ? "" : "start the program with `urchin run`, or ");
  if (allowlist.text.empty()) return section.ok(kLink, "no SYCL_DEVICE_ALLOWLIST applies");
  if (!allowlist.problem.empty()) {
    section.add(
        kLink, state,
        {format("libsycl rejects {}: {}", setting, allowlist.problem), "correct it, or " + remedy});
    if (isInForce) devices.clear();
    return;
  }
  const auto isHidden = [&](const FoundDevice& device) { return !allowlist.admits(device); };
  if (std::none_of(devices.begin(), devices.end(), isHidden))
    return section.ok(kLink, setting + " hides nothing");
  for (const FoundDevice& device : devices) {
    if (!isHidden(device)) continue;
    section.add(kLink, state,
                {format("{} hides {} from SYCL programs", setting, label(device)),
                 format("{}, or add |{} to the list", remedy, allowlistEntryFor(device))});
  }
  if (isInForce) std::erase_if(devices, isHidden);
}

}  // namespace urchin::tools::doctor
