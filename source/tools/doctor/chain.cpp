#include "tools/doctor/chain.hpp"

#include <algorithm>
#include <future>

#include "base/installation/device_numbering.hpp"
#include "base/installation/rusticl.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "tools/doctor/icd_chain.hpp"
#include "tools/doctor/own_kernels.hpp"

namespace urchin::tools::doctor {
namespace {

bool has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

/// Whether a record of the loader's says that it found no adapter of Intel's to keep.
bool lacksIntelsAdapter(std::string_view record) {
  return has(record, "URCHIN_KEEP_INTEL=") && has(record, " of Intel's is in ");
}

void addVendorLinks(const Backend& backend, const ProbeResult& probed, Section& section) {
  for (const Message& error : probed.all("error"))
    section.add("loader", State::Broken, {error[0], "reinstall Urchin"});
  if (probed.abnormalEnd && probed.all("step") == std::vector<Message>{{kLoadingAdapter}}) {
    return section.add("adapter", State::Broken,
                       {probed.abnormalEnd->cause,
                        "reinstall the adapter, or unset the UR_ADAPTERS_ variable that names it"});
  }
  for (const Message& absent : probed.all("loader absent")) {
    section.add("vendor loader", backend.id == UR_BACKEND_OPENCL ? State::Broken : State::Absent,
                {absent[0], backend.install});
  }
  for (const Message& loader : probed.all("loader")) section.ok("vendor loader", loader[0]);
  for (const Message& fault : probed.all("loader fault"))
    section.add("vendor loader", State::Broken, {fault[0], fault[1]});
  if (probed.abnormalEnd) {
    section.add(probed.all("loader").empty() ? "vendor loader" : "driver", State::Broken,
                *probed.abnormalEnd);
  }
  if (!probed.all("started").empty()) section.ok("driver", format("{} succeeded", backend.entry));
  for (const Message& driver : probed.all("driver")) section.ok("driver", driver[0]);
  // This finding has no remedy, because the "start fault" or "no hardware" finding below has it.
  for (const Message& absent : probed.all("driver absent"))
    section.add("driver", State::Absent, {absent[0]});
  for (const Message& idle : probed.all("no hardware"))
    section.add("driver", State::Absent, {idle[0], idle[1]});
  for (const char* kind : {"driver fault", "start fault"}) {
    for (const Message& fault : probed.all(kind))
      section.add("driver", State::Broken, {fault[0], fault[1]});
  }
}

/// `wanted` is true if the machine has a use for the adapter: the vendor loader is installed, and
/// there may be hardware for it.
void addAdapterLinks(const Backend& backend, const ProbeResult& probed, bool wanted,
                     Section& section) {
  const auto adapters = probed.all("adapter");
  for (const Message& adapter : adapters) section.ok("adapter", adapter[0]);
  const std::string file = format("libur_adapter_{}", backendName(backend.id));
  const State unusable = !wanted            ? State::Absent
                         : adapters.empty() ? State::Broken
                                            : State::Warning;
  std::string searched;
  for (const Message& record : probed.all("loader record")) {
    Diagnosis reason = Diagnosis::parse(record[0]);
    if (lacksIntelsAdapter(reason.cause) && has(reason.cause, file)) {
      section.add("adapter", State::Broken, std::move(reason));
      continue;
    }
    if (!has(reason.cause, "skipped ") || !has(reason.cause, file)) continue;
    // The loader's record has a bare file name if it found no such file, and a path if it refused
    // one.
    if (!reason.cause.starts_with("skipped " + file)) {
      section.add("adapter", unusable, std::move(reason));
    } else if (reason.cause.starts_with(format("skipped {}.so", file))) {
      searched = reason.cause;
    }
  }
  if (!section.findings.empty() || !backend.vendorLoader) return;
  if (probed.abnormalEnd) return section.add("adapter", unusable, *probed.abnormalEnd);
  for (const Message& error : probed.all("error"))
    return section.add("adapter", State::Broken, {error[0]});
  if (!wanted) return section.add("adapter", State::Absent, {file + ".so.0 was not found"});
  if (searched.empty()) {
    return section.add("adapter", unusable,
                       {"UR_ADAPTERS_FORCE_LOAD names no working adapter for this backend",
                        "unset UR_ADAPTERS_FORCE_LOAD, or add one to it"});
  }
  section.add("adapter", unusable,
              {searched, "install that adapter, or add its folder to UR_ADAPTERS_SEARCH_PATH"});
}

/// Adds the faults that the adapter logged. Some faults show only with all drivers in one process,
/// and some are known only to the adapter.
void addAdapterReasons(const ProbeResult& probed, Section& section) {
  for (const Message& record : probed.all("adapter record")) {
    const Diagnosis reason = Diagnosis::parse(record[0]);
    const bool known =
        std::any_of(section.findings.begin(), section.findings.end(),
                    [&](const Finding& each) { return each.message == reason.cause; });
    // Skip device files, which have a section of their own, and the doctor's temporary folder of
    // ICD files, which is not the user's.
    if (known || has(reason.cause, "/urchin-doctor-") ||
        reason.cause.starts_with("cannot open /dev"))
      continue;
    if (!reason.remedy.empty()) {
      section.add("driver", State::Broken, reason);
    } else if (!record[1].empty()) {
      section.add("driver", State::Warning, reason);
    }
  }
}

FoundDevice deviceFrom(const Backend& backend, const Message& fields) {
  return {.platform = {.name = fields[0], .version = fields[1]},
          .backend = backend.id,
          .type = static_cast<ur_device_type_t>(parseNumber(fields[2]).value_or(0)),
          .name = fields[3],
          .driverVersion = fields[4],
          .vendorId = parseNumber(fields[5]).value_or(0),
          .subDeviceCount = parseNumber(fields[6]).value_or(0),
          .isWithheld = !fields[7].empty(),
          .isNumberedBySycl = !syclIgnores(backend.id, fields[0]) && fields[7].empty()};
}

Section checkJob(const FoundDevice& device, const ProbeResult& probed) {
  Section job;
  if (probed.abnormalEnd) job.add("job", State::Broken, *probed.abnormalEnd);
  for (const Message& error : probed.all("error")) {
    job.add("job", State::Broken,
            {error[0], "look in `dmesg` for a fault of the device, and upgrade its driver"});
  }
  for (const Message& passed : probed.all("passed")) job.ok("job", passed[0]);
  if (!probed.all("no SPIR-V").empty()) {
    job.add("job", State::Warning,
            {"takes no SPIR-V, so SYCL kernels cannot run on it",
             "for SYCL, install a driver that takes SPIR-V, such as Intel's or PoCL 7"});
  }
  if (device.isWithheld) {
    job.add("device", State::Warning,
            {format("SYCL programs do not get it: {}", kRusticlFaults), kRusticlRemedy});
  }
  return job;
}

void addOwnKernels(const Backend& backend, const Prober& prober, Chain& chain) {
  std::vector<std::future<Section>> builds;
  for (const Section& job : chain.jobs) {
    const bool isWorthTrying =
        !prober.kernelFile.empty() && std::ranges::all_of(job.findings, [](const Finding& each) {
          return each.state == State::Ok;
        });
    builds.push_back(std::async(std::launch::async, [&, isWorthTrying, position = builds.size()] {
      return isWorthTrying ? checkOwnKernels(backend.id, position, prober) : Section();
    }));
  }
  for (auto& build : builds) chain.ownKernels.push_back(build.get());
}

void addDevices(const Backend& backend, const ProbeResult& probed, const Prober& prober,
                Chain& chain) {
  if (probed.abnormalEnd) return chain.section.add("device", State::Broken, *probed.abnormalEnd);
  std::vector<std::future<ProbeResult>> jobs;
  for (const Message& fields : probed.all("device")) {
    const Message request{"job", std::string(backendName(backend.id)), std::to_string(jobs.size())};
    jobs.push_back(std::async(std::launch::async, [&, request] { return prober.run(request); }));
    chain.devices.push_back(deviceFrom(backend, fields));
  }
  for (size_t i = 0; i < jobs.size(); ++i)
    chain.jobs.push_back(checkJob(chain.devices[i], jobs[i].get()));
  addOwnKernels(backend, prober, chain);
}

}  // namespace

Chain walkChain(const Backend& backend, Prober prober) {
  const std::string name(backendName(backend.id));
  Section below;
  const ProbeResult vendor = backend.vendorLoader ? prober.run({"vendor", name}) : ProbeResult();
  addVendorLinks(backend, vendor, below);
  Chain chain{{backend.title}};
  if (vendor.abnormalEnd || !vendor.all("error").empty()) {
    // The adapter would only meet the same fault.
    chain.section.findings = below.findings;
    return chain;
  }
  std::optional<IcdChain> icds;
  if (backend.id == UR_BACKEND_OPENCL && !below.firstBroken()) {
    Variables leftOut = icds.emplace(vendor.all("loader").at(0)[0], prober, below).variables();
    prober.variables.merge(leftOut);
  }

  const ProbeResult probed = prober.run({"devices", name});
  const bool wanted = backend.id == UR_BACKEND_OPENCL ||
                      (vendor.all("loader absent").empty() && vendor.all("no hardware").empty());
  addAdapterLinks(backend, probed, wanted, chain.section);
  chain.section.findings.insert(chain.section.findings.end(), below.findings.begin(),
                                below.findings.end());
  for (const Message& record : probed.all("loader record")) {
    if (!record[1].empty() && !record[0].starts_with("found no ") && !lacksIntelsAdapter(record[0]))
      chain.complaints.push_back(record[0]);
  }
  if (probed.all("adapter").empty()) return chain;
  if (wanted) addAdapterReasons(probed, chain.section);
  addDevices(backend, probed, prober, chain);
  if (icds && !probed.abnormalEnd && chain.devices.size() < icds->devicesWhenLoadedAlone()) {
    chain.section.add(
        "driver", State::Warning,
        {format("the drivers list {} devices when each is loaded alone, but {} together",
                icds->devicesWhenLoadedAlone(), chain.devices.size()),
         "if two of them clash, as two versions of one do, set OCL_ICD_VENDORS to a folder with "
         "only one's .icd file"});
  }
  if (wanted && chain.devices.empty() && !chain.section.firstBroken())
    chain.section.add("device", State::Broken, {"the adapter lists no device", kCheckHardware});
  return chain;
}

}  // namespace urchin::tools::doctor
