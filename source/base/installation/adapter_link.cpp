#include "base/installation/adapter_link.hpp"

#include <new>

#include "base/installation/release.hpp"

namespace urchin {

std::optional<AdapterLink> linkToAdapter(const Library& adapter, void (*onNoDevice)()) {
  using Getter = ur_result_t (*)(ur_api_version_t, AdapterLink*);
  const auto getter = adapter.symbol<Getter>("urGetAdapterProcAddrTable");
  if (!getter || !isBuiltByUrchin(adapter.path())) return std::nullopt;
  AdapterLink link{.onNoDevice = onNoDevice};
  const ur_result_t result = getter(AdapterLink::kVersion, &link);
  if (result == UR_RESULT_ERROR_OUT_OF_HOST_MEMORY) throw std::bad_alloc();
  return result == UR_RESULT_SUCCESS ? std::optional(link) : std::nullopt;
}

}  // namespace urchin
