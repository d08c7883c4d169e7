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
    const auto link = linkToAdapter(*library);
    // Another project's adapter cannot be asked, and may have a device. One of ours that has not
    // looked for devices yet will call this function itself if it finds none.
    if (!link || !link->foundNoDevice()) return;
    peers.push_back(*link);
  }
  for (const std::string& failure : loadFailures)
    UR_LOG(adapterLog, Warning, "found no device, and could not load {}", failure);
  for (const AdapterLink& peer : peers) peer.warnOfMissingDevices();
}

}  // namespace urchin
