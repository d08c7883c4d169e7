#include "tools/devices/runtime.hpp"

#include "tools/common/installation.hpp"

namespace urchin::tools {
namespace {

const Library* loader = nullptr;
Release openedRelease;

}  // namespace

void openLoaderFor(Release release) {
  auto library = Library::open(installedLoader(release));
  if (!library.ok())
    throw Error(format("cannot load the loader: {}", library.takeStatus().failure().message));
  loader = new Library(std::move(*library));
  openedRelease = release;
}

Release releaseOfLoader() { return loader ? openedRelease : ownRelease(); }

void* loaderFunction(const char* name) {
  if (!loader) openLoaderFor(ownRelease());
  if (void* function = loader->symbol<void*>(name)) return function;
  throw Error(
      format("{} has no {}, so it is not the loader that came with this command; reinstall "
             "Urchin",
             loader->path(), name));
}

void require(ur_result_t result, const char* function) {
  if (result == UR_RESULT_SUCCESS) return;
  for (auto* adapter : listOf<ur_adapter_handle_t>(UR_FUNCTION(urAdapterGet))) {
    const char* message = nullptr;
    int32_t nativeCode = 0;
    UR_FUNCTION(urAdapterGetLastError)(adapter, &message, &nativeCode);
    if (message && std::strstr(message, function)) throw Error(message);
  }
  throw Error(format("{} failed with {}", function, nameOf(result)));
}

}  // namespace urchin::tools
