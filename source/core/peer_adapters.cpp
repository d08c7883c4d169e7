#include "core/peer_adapters.hpp"

#include "base/installation/adapter_link.hpp"
#include "base/installation/sycl_environment.hpp"
#include "base/os/library.hpp"
#include "base/settings/settings.hpp"
#include "core/object/object.hpp"

namespace urchin {

void explainIfNoPeerHasDevice() {
  if (!adaptersAreForcedByUs()) return;
  std::vector<AdapterLink> peers;
  std::vector<std::string> loadFailures;
  SettingsReader reader;
  for (const std::string& path : reader.readPaths(declared::forceLoad)) {
    auto library = Library::open(path);
    if (!library.ok()) {
      loadFailures.push_back(library.takeStatus().failure().message);
      continue;
    }
    using Getter = ur_result_t (*)(ur_api_version_t, AdapterLink*);
    const auto getter = (*library).symbol<Getter>("urGetAdapterProcAddrTable");
    AdapterLink& link = peers.emplace_back();
    if (getter) getter(AdapterLink::kVersion, &link);
    // Another project's adapter may have a device. One of ours that has not looked yet comes here
    // itself if it finds none.
    if (!link.foundNoDevice || !link.foundNoDevice()) return;
  }
  for (const std::string& failure : loadFailures)
    UR_LOG(adapterLog, Warning, "found no device, and could not load {}", failure);
  for (const AdapterLink& peer : peers) peer.warnOfMissingDevices();
}

}  // namespace urchin
