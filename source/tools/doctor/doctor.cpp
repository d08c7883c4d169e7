#include "tools/doctor/doctor.hpp"

#include <csignal>
#include <future>
#include <set>

#include "base/installation/device_numbering.hpp"
#include "base/installation/rusticl.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "tools/common/installation.hpp"
#include "tools/doctor/chain.hpp"
#include "tools/doctor/filters.hpp"
#include "tools/doctor/program.hpp"

namespace urchin::tools::doctor {
namespace {

std::vector<Chain> walkAllChains(const Prober& prober) {
  std::vector<std::future<Chain>> walks;
  for (const Backend& backend : kBackends)
    walks.push_back(std::async(std::launch::async, walkChain, backend, prober));
  std::vector<Chain> chains;
  chains.reserve(walks.size());
  for (auto& walk : walks) chains.push_back(walk.get());
  return chains;
}

Section checkFiles() {
  Section section{"Device files"};
  for (const DeviceFile& file : checkDeviceFiles()) {
    if (file.fault) {
      section.add("permission", State::Broken, *file.fault);
    } else {
      section.ok("permission", file.path);
    }
  }
  if (section.findings.empty()) {
    section.add("render node", State::Absent,
                {"/dev has no GPU's file",
                 "for a GPU, load its kernel module; in a container, use "
                 "--device /dev/dri"});
  }
  return section;
}

/// Numbers the devices and adds their findings. Returns those that ran the job, and adds to
/// `unfit` those of them that a SYCL program cannot use.
std::vector<FoundDevice> addDevices(Chain& chain, const Allowlist& allowlist, bool forSycl,
                                    std::set<std::string>& unfit) {
  for (FoundDevice& device : chain.devices)
    device.isNumberedBySycl &= !allowlist.file.empty() || allowlist.admits(device);
  numberDevices(chain.devices);
  std::vector<FoundDevice> working;
  for (size_t i = 0; i < chain.devices.size(); ++i) {
    const FoundDevice& device = chain.devices[i];
    chain.section.ok("device", format("{} is the {} {}, on {} with driver {}", device.id(),
                                      deviceTypeName(device.type), quote(device.name),
                                      quote(device.platform.name), device.driverVersion));
    if (syclIgnores(device.backend, device.platform.name)) {
      chain.section.add("device", State::Warning,
                        {format("libsycl ignores {}, like all of that platform's", device.id()),
                         "for SYCL, reach it through the CUDA or HIP backend"});
    }
    if (isRusticl(device.platform.name) && !device.isWithheld) {
      chain.section.add("device", State::Warning,
                        {format("{}: {}", device.id(), kRusticlFaults),
                         "check the results of SYCL programs on another device"});
    }
    for (Finding finding : chain.jobs[i].findings) {
      // A job's warnings are all about what SYCL kernels need, so for a SYCL program they are
      // faults.
      if (forSycl && finding.state == State::Warning) {
        finding.state = State::Broken;
        unfit.insert(device.id());
      }
      finding.message = format("{}: {}", device.id(), finding.message);
      chain.section.findings.push_back(std::move(finding));
    }
    for (Finding finding : chain.ownKernels[i].findings) {
      if (finding.state == State::Broken) unfit.insert(device.id());
      finding.message = format("{}: {}", device.id(), finding.message);
      chain.section.findings.push_back(std::move(finding));
    }
    if (!chain.jobs[i].firstBroken()) working.push_back(device);
  }
  return working;
}

}  // namespace

Report examine(const std::optional<std::string>& program, Seconds timeout) {
  // An ignored SIGCHLD is inherited, and would discard the probes' exit statuses.
  std::signal(SIGCHLD, SIG_DFL);
  // The probes read the loader's and the adapters' log records, so logging must be on.
  Prober prober{timeout, {{"UR_DISABLE_LOGS", "0"}}};
  Section urchin{"Urchin"};
  Section sycl{"SYCL"};
  std::string libsycl = program ? inspectProgram(*program, prober, sycl) : "";
  urchin.ok("loader", installedLoader(prober.release));
  const bool linksSycl = !libsycl.empty();
  const bool starts = !sycl.firstBroken();
  if (!linksSycl && starts) libsycl = inspectDefaultSycl(sycl);
  const Allowlist allowlist(libsycl);

  Report report{{urchin}};
  std::vector<FoundDevice> devices;
  std::set<std::string> complaints;
  std::set<std::string> unfit;
  for (Chain& chain : walkAllChains(prober)) {
    for (FoundDevice& device : addDevices(chain, allowlist, linksSycl, unfit))
      devices.push_back(std::move(device));
    if (!chain.section.findings.empty()) report.sections.push_back(chain.section);
    complaints.insert(chain.complaints.begin(), chain.complaints.end());
  }
  for (const std::string& complaint : complaints)
    report.sections[0].add("setting", State::Warning, Diagnosis::parse(complaint));

  Section filters{"Filters"};
  applyAllowlist(allowlist, devices, filters);
  applySelector(devices, libsycl, linksSycl, filters);
  checkTraceVariable(sycl);
  report.sections.insert(report.sections.end(), {checkFiles(), sycl, filters});
  for (const FoundDevice& device : devices) {
    if (starts && !unfit.contains(device.id())) report.working.push_back(device.id());
  }
  return report;
}

}  // namespace urchin::tools::doctor
