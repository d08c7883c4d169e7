#include "objects.hpp"

#include <sys/mman.h>

#include <unordered_map>
#include <utility>

namespace ze_driver {
namespace {

struct Handles {
  static constexpr size_t kSpace = size_t{1} << 30;
  // Readable, since a loader may look at a handle's first word.
  char* space = static_cast<char*>(
      mmap(nullptr, kSpace, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  size_t used = 0;
  std::unordered_map<const void*, Ref<Object>> objects;
  uint64_t live[ZE_TEST_DRIVER_KIND_COUNT + 1] = {};
};

}  // namespace

const char* nameOf(ZeTestDriverKind kind) {
  static constexpr const char* kNames[ZE_TEST_DRIVER_KIND_COUNT + 1] = {
      "context",         "command queue",  "command list",     "fence",       "event pool",
      "event",           "allocation",     "imported pointer", "image",       "sampler",
      "module",          "build log",      "kernel",           "reservation", "mapping",
      "physical memory", "global variable"};
  return kNames[kind];
}

uint64_t liveObjects(ZeTestDriverKind kind) { return forever<Handles>().live[kind]; }

void* publish(const Ref<Object>& object, ZeTestDriverKind kind, const Ref<Object>& parent) {
  auto& handles = forever<Handles>();
  if (handles.space == MAP_FAILED || handles.used == Handles::kSpace)
    refuse(ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY, "no handles are left");
  object->kind = kind;
  object->handle = handles.space + handles.used;
  handles.used += sizeof(void*);
  if (kind == ZE_TEST_DRIVER_CONTEXTS) object->context = object->handle;
  if (parent) {
    object->parent = parent;
    object->context = parent->context;
    ++parent->children;
  }
  handles.objects.emplace(object->handle, object);
  ++handles.live[kind];
  return object->handle;
}

const Ref<Object>& lookUp(const void* handle, ZeTestDriverKind kind) {
  if (!handle) misuse(ZE_RESULT_ERROR_INVALID_NULL_HANDLE, "the %s is null", nameOf(kind));
  const auto& objects = forever<Handles>().objects;
  const auto found = objects.find(handle);
  if (found == objects.end() || found->second->kind != kind)
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "%p is not a live %s", handle, nameOf(kind));
  return found->second;
}

void requireUnused(const Object& object) {
  if (object.uses != 0 && !driver().lost) {
    misuse(ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE, "an unfinished command uses the %s",
           nameOf(object.kind));
  }
}

void requireContext(const Object& object, const void* context) {
  if (object.context != context) {
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "the %s belongs to another context",
           nameOf(object.kind));
  }
}

void destroy(const Ref<Object>& object) {
  auto& handles = forever<Handles>();
  requireUnused(*object);
  if (object->children != 0) {
    const auto child = std::find_if(handles.objects.begin(), handles.objects.end(),
                                    [&](auto& entry) { return entry.second->parent == object; });
    misuse(ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE, "the %s still has a live %s, among %zu children",
           nameOf(object->kind), nameOf(child->second->kind), object->children);
  }
  if (object->parent) --object->parent->children;
  --handles.live[object->kind];
  handles.objects.erase(std::exchange(object->handle, nullptr));
}

void zeContextCreate(ze_driver_handle_t, const ze_context_desc_t*, ze_context_handle_t* context) {
  publish(context, std::make_shared<Context>(), nullptr);
}

void zeContextCreateEx(ze_driver_handle_t, const ze_context_desc_t*, uint32_t, ze_device_handle_t*,
                       ze_context_handle_t* context) {
  publish(context, std::make_shared<Context>(), nullptr);
}

void zeContextDestroy(ze_context_handle_t context) { destroy(find<Context>(context)); }

void zeContextGetStatus(ze_context_handle_t context) { find<Context>(context); }

}  // namespace ze_driver
