// The urAdapter functions that the loader answers itself, because it counts the application's
// references and holds the application's logger callback.
#include "base/reply.hpp"
#include "layers/slots.hpp"
#include "loader/implemented.hpp"
#include "loader/lifecycle.hpp"
#include "loader/reporting/results.hpp"
#include "loader/state/adapter.hpp"

namespace urchin::loader {
namespace {

Result<Adapter*> adapterOf(ur_adapter_handle_t handle) {
  for (Adapter* adapter = Adapter::first(); adapter; adapter = adapter->next()) {
    if (adapter->handle() == handle) return adapter;
  }
  return fail(UR_RESULT_ERROR_INVALID_ARGUMENT, "hAdapter ({}) did not come from urAdapterGet",
              static_cast<const void*>(handle));
}

}  // namespace

Status adapterGet(uint32_t capacity, ur_adapter_handle_t* handles, uint32_t* count) {
  const std::vector<Adapter*> adapters = startAndListAdapters();
  auto adapter = adapters.begin();
  for (ur_adapter_handle_t& place : Listing(capacity, handles, count).reserve(adapters.size())) {
    ++(*adapter)->references;
    place = (*adapter++)->handle();
  }
  return {};
}

Status adapterRetain(ur_adapter_handle_t handle) {
  UR_TRY_ASSIGN(Adapter * adapter, adapterOf(handle));
  ++adapter->references;
  return {};
}

Status adapterRelease(ur_adapter_handle_t handle) {
  UR_TRY_ASSIGN(Adapter * adapter, adapterOf(handle));
  uint32_t count = adapter->references;
  do {
    if (count == 0)
      return fail(UR_RESULT_ERROR_INVALID_OPERATION, "hAdapter has no reference left to release");
  } while (!adapter->references.compare_exchange_weak(count, count - 1));
  // The application may free its callback's data once it has released its last reference.
  if (count == 1) return adapterSetLoggerCallback(handle, nullptr, nullptr, UR_LOGGER_LEVEL_QUIET);
  return {};
}

Status adapterGetInfo(ur_adapter_handle_t handle, ur_adapter_info_t query, size_t capacity,
                      void* value, size_t* size) {
  UR_TRY_ASSIGN(Adapter * adapter, adapterOf(handle));
  if (query == UR_ADAPTER_INFO_REFERENCE_COUNT) {
    return Reply(query, capacity, value, size)
        .with<UR_ADAPTER_INFO_REFERENCE_COUNT>(adapter->references.load());
  }
  return callSlot(slots::urAdapterGetInfo(tableOf(handle)), handle, query, capacity, value, size);
}

Status adapterSetLoggerCallback(ur_adapter_handle_t handle, ur_logger_callback_t function,
                                void* data, ur_logger_level_t level) {
  UR_TRY_ASSIGN(Adapter * adapter, adapterOf(handle));
  UR_TRY_ASSIGN(const log::Level threshold, log::checkedThreshold(level));
  adapter->log()->replaceCallback(function, data, threshold);
  adapter->sendLogLevel();
  adapter->log()->awaitReplacedCallback();
  return {};
}

Status adapterSetLoggerCallbackLevel(ur_adapter_handle_t handle, ur_logger_level_t level) {
  UR_TRY_ASSIGN(Adapter * adapter, adapterOf(handle));
  UR_TRY_ASSIGN(const log::Level threshold, log::checkedThreshold(level));
  adapter->log()->setCallbackLevel(threshold);
  adapter->sendLogLevel();
  return {};
}

}  // namespace urchin::loader
