#include "tools/doctor/icd_chain.hpp"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <future>
#include <set>

#include "base/installation/icd.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "tools/common/error.hpp"

namespace urchin::tools::doctor {
namespace {

constexpr char kLink[] = "driver";

/// A process holds one libstdc++, so a driver that brings a newer one works only if it comes first.
void checkBesideSystemLibrary(const Icd& icd, Prober prober, Section& section) {
  prober.libraries.emplace_back("libstdc++.so.6");
  for (const Message& fault : prober.run({"icd", icd.origin, icd.library}).all("fault")) {
    section.add(kLink, State::Warning,
                {"in a program that uses the system's libstdc++, " + fault[0], fault[1]});
  }
}

ProbeResult checkDriver(const Icd& icd, const Prober& prober, Section& section) {
  ProbeResult probed = prober.run({"icd", icd.origin, icd.library});
  if (probed.abnormalEnd) {
    section.add(kLink, State::Broken,
                {format("{}: the driver {}", icd.title(), probed.abnormalEnd->cause),
                 format("{}, or remove {}; until then, any program that lists OpenCL devices meets "
                        "the same fault",
                        probed.abnormalEnd->remedy, icd.origin)});
    return probed;
  }
  for (const Message& fault : probed.all("fault"))
    section.add(kLink, State::Broken, {fault[0], fault[1]});
  for (const Message& loaded : probed.all("loaded")) {
    std::string text = icd.title() + (loaded[0] == icd.library ? "" : " (" + loaded[0] + ")");
    for (const Message& platform : probed.all("platform"))
      text += ", platform " + quote(platform[0]);
    section.ok(kLink, text);
    const std::string& cxx = loaded[1];
    if (!cxx.empty() && !cxx.starts_with("/lib") && !cxx.starts_with("/usr/lib"))
      checkBesideSystemLibrary(icd, prober, section);
  }
  return probed;
}

std::string makeIcdFolder(const std::vector<std::string>& libraries) {
  std::error_code error;
  const auto temporary = std::filesystem::temp_directory_path(error);
  std::string folder = (error ? "/tmp" : temporary) / "urchin-doctor-XXXXXX";
  if (!mkdtemp(folder.data()))
    throw Error(format("cannot create {}: {}; set TMPDIR", folder, std::strerror(errno)));
  for (size_t i = 0; i < libraries.size(); ++i)
    std::ofstream(format("{}/{}.icd", folder, i)) << libraries[i] << '\n';
  return folder;
}

}  // namespace

IcdChain::IcdChain(const std::string& icdLoader, const Prober& prober, Section& section) {
  const IcdSearch search = searchIcds(icdLoader);
  if (search.absence) section.add("ICD file", State::Broken, *search.absence);
  for (const Diagnosis& fault : search.faults) section.add("ICD file", State::Broken, fault);

  std::vector<Section> results(search.drivers.size());
  std::vector<std::future<ProbeResult>> checks;
  checks.reserve(results.size());
  for (size_t i = 0; i < results.size(); ++i) {
    checks.push_back(std::async(
        std::launch::async, [&, i] { return checkDriver(search.drivers[i], prober, results[i]); }));
  }
  std::vector<std::string> good;
  std::set<std::string> counted;
  bool allSurvived = true;
  for (size_t i = 0; i < results.size(); ++i) {
    const ProbeResult probed = checks[i].get();
    allSurvived &= !probed.abnormalEnd;
    // The ICD loader takes a library once, however many files name it.
    for (const Message& loaded : probed.all("loaded")) {
      if (!probed.abnormalEnd && counted.insert(loaded[0]).second)
        devicesWhenLoadedAlone_ += probed.all("device").size();
    }
    if (!results[i].firstBroken()) good.push_back(search.drivers[i].library);
    for (Finding& finding : results[i].findings) section.findings.push_back(std::move(finding));
  }
  if (!allSurvived) folder_ = makeIcdFolder(good);
}

IcdChain::~IcdChain() {
  std::error_code ignored;
  if (!folder_.empty()) std::filesystem::remove_all(folder_, ignored);
}

Variables IcdChain::variables() const {
  if (folder_.empty()) return {};
  return {{"OCL_ICD_VENDORS", folder_}, {"OCL_ICD_FILENAMES", ""}};
}

}  // namespace urchin::tools::doctor
