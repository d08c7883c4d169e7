#include "loader/mock.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>
#include <vector>

#include "base/os/forever.hpp"
#include "base/quarantine.hpp"
#include "base/reflected.hpp"
#include "base/reply.hpp"
#include "loader/reporting/results.hpp"

namespace urchin::loader {
namespace {

using layers::Call;
using reflected::Kind;
using reflected::Member;
using reflected::Type;

struct MockObject {
  const ur_dditable_t* table = &mockTable;
  const Type* type = nullptr;
  std::atomic<uint32_t> references = 1;
  /// The application's references, and those of the objects made from this one.
  std::atomic<uint32_t> users = 1;
  /// The objects that this one was made from, which it keeps alive.
  std::vector<MockObject*> parents;
  /// A buffer's contents, so that it can be mapped.
  std::vector<char> bytes;
  ur_image_desc_t image{};
  /// Objects that live exactly as long as this one, such as a command buffer's commands.
  std::vector<std::unique_ptr<MockObject>> ownedChildren;

  void drop() {
    if (--users != 0) return;
    for (MockObject* parent : parents) parent->drop();
    this->~MockObject();
    quarantine(this);
  }

  /// The nearest object of a type that this was made from.
  MockObject* ancestor(const Type& wanted) {
    for (MockObject* parent : parents) {
      if (parent->type == &wanted) return parent;
      if (MockObject* further = parent->ancestor(wanted)) return further;
    }
    return nullptr;
  }
};

struct MockState {
  std::mutex mutex;
  MockObject adapter{.type = &reflected::ur_adapter_handle_t};
  MockObject platform{.type = &reflected::ur_platform_handle_t};
  MockObject device{.type = &reflected::ur_device_handle_t};

  /// The one adapter, platform or device. Null for any other type.
  MockObject* singleton(const Type& type) {
    for (MockObject* object : {&adapter, &platform, &device}) {
      if (object->type == &type) return object;
    }
    return nullptr;
  }
};

template <class T>
T argumentNamed(const Call& call, std::string_view name) {
  for (size_t i = 0; i < call.function.params.size(); ++i) {
    if (call.function.params[i].name == name) return call.argument<T>(i);
  }
  return {};
}

MockObject* makeObject(const Call& call, const Member& output) {
  auto& state = forever<MockState>();
  if (MockObject* singleton = state.singleton(*output.type)) return singleton;
  std::unique_ptr<MockObject> object(new MockObject{.type = output.type});
  auto* first = static_cast<MockObject*>(const_cast<void*>(call.firstHandle()));
  if (call.function.id == UR_FUNCTION_MEM_BUFFER_CREATE)
    object->bytes.resize(argumentNamed<size_t>(call, "size"));
  if (const auto* region = argumentNamed<const ur_buffer_region_t*>(call, "pRegion"))
    object->bytes.resize(region->size);
  if (const auto* image = argumentNamed<const ur_image_desc_t*>(call, "pImageDesc"))
    object->image = *image;
  if (output.borrowed && first) {
    const std::lock_guard lock(state.mutex);
    return first->ownedChildren.emplace_back(std::move(object)).get();
  }
  if (first && !state.singleton(*first->type)) {
    object->parents.push_back(first);
    ++first->users;
  }
  return object.release();
}

Status answerQuery(const Call& call, size_t index) {
  const Member& param = call.function.params[index];
  const Type& names = *call.function.params[param.selector].type;
  const auto* query = names.find(call.number(param.selector));
  if (!query || !query->answer.type)
    return fail(UR_RESULT_ERROR_INVALID_ENUMERATION, "{} names no query",
                call.number(param.selector));
  const size_t capacity = call.number(param.length);
  void* place = call.argument<void*>(index);
  const auto give = [&](const void* value, size_t size) -> Status {
    if (auto* reported = call.argument<size_t*>(index + 1)) *reported = size;
    if (!place) return {};
    if (capacity < size)
      return fail(UR_RESULT_ERROR_INVALID_SIZE, "{} needs {} bytes, and propSize is {}",
                  query->name, size, capacity);
    std::memset(place, 0, size);
    if (value) std::memcpy(place, value, size);
    return {};
  };

  auto* object = static_cast<MockObject*>(const_cast<void*>(call.firstHandle()));
  const Member& answer = query->answer;
  const std::string_view name = query->name;
  if (answer.type->kind == Kind::Char) {
    const char* text = name.ends_with("_NAME") ? "Mock" : "";
    return give(text, std::strlen(text) + 1);
  }
  if (answer.type->kind == Kind::Handle && answer.type != object->type) {
    MockObject* singleton = forever<MockState>().singleton(*answer.type);
    const MockObject* related = singleton ? singleton : object->ancestor(*answer.type);
    return give(&related, sizeof related);
  }
  uint64_t number = 0;
  if (name.ends_with("_REFERENCE_COUNT")) number = object->references;
  if (name.ends_with("_NUM_DEVICES")) number = 1;
  if (name == "UR_DEVICE_INFO_TYPE") number = UR_DEVICE_TYPE_GPU;
  if (name == "UR_MEM_INFO_SIZE") number = object->bytes.size();
  if (name == "UR_IMAGE_INFO_WIDTH") number = object->image.width;
  if (name == "UR_IMAGE_INFO_HEIGHT") number = object->image.height;
  if (name == "UR_IMAGE_INFO_DEPTH") number = object->image.depth;
  if (name == "UR_IMAGE_INFO_ARRAY_SIZE") number = object->image.arraySize;
  const size_t count = answer.extent == Member::kAnyExtent ? 0 : std::max<size_t>(answer.extent, 1);
  return give(number != 0 ? &number : nullptr,
              count * (answer.pointers ? sizeof(void*) : answer.type->size));
}

/// Handles the few functions whose outputs must be real for a caller to go on. Returns true if the
/// call is fully answered, and false if its other outputs are still to be filled in.
bool answerSpecialCase(const Call& call) {
  switch (call.function.id) {
    case UR_FUNCTION_USM_HOST_ALLOC:
    case UR_FUNCTION_USM_DEVICE_ALLOC:
    case UR_FUNCTION_USM_SHARED_ALLOC:
    case UR_FUNCTION_ENQUEUE_USM_HOST_ALLOC_EXP:
    case UR_FUNCTION_ENQUEUE_USM_DEVICE_ALLOC_EXP:
    case UR_FUNCTION_ENQUEUE_USM_SHARED_ALLOC_EXP: {
      const auto* desc = argumentNamed<const ur_usm_desc_t*>(call, "pUSMDesc");
      const size_t alignment = std::max<size_t>(desc ? desc->align : 0, alignof(std::max_align_t));
      if (posix_memalign(argumentNamed<void**>(call, "ppMem"), alignment,
                         argumentNamed<size_t>(call, "size")) != 0)
        throw std::bad_alloc();
      return false;
    }
    case UR_FUNCTION_USM_FREE:
    case UR_FUNCTION_ENQUEUE_USM_FREE_EXP:
      std::free(argumentNamed<void*>(call, "pMem"));
      return false;
    case UR_FUNCTION_DEVICE_GET: {
      const auto type = argumentNamed<ur_device_type_t>(call, "DeviceType");
      if (type == UR_DEVICE_TYPE_GPU || type == UR_DEVICE_TYPE_ALL ||
          type == UR_DEVICE_TYPE_DEFAULT)
        return false;
      if (auto* count = argumentNamed<uint32_t*>(call, "pNumDevices")) *count = 0;
      return true;
    }
    case UR_FUNCTION_PLATFORM_GET_API_VERSION:
      *argumentNamed<ur_api_version_t*>(call, "pVersion") = UR_API_VERSION_CURRENT;
      return true;
    case UR_FUNCTION_EVENT_SET_CALLBACK:
      argumentNamed<ur_event_callback_t>(call, "pfnNotify")(
          argumentNamed<ur_event_handle_t>(call, "hEvent"),
          argumentNamed<ur_execution_info_t>(call, "execStatus"),
          argumentNamed<void*>(call, "pUserData"));
      return true;
    case UR_FUNCTION_ENQUEUE_MEM_BUFFER_MAP: {
      auto& bytes = argumentNamed<MockObject*>(call, "hBuffer")->bytes;
      const auto offset = argumentNamed<size_t>(call, "offset");
      bytes.resize(std::max(bytes.size(), offset + argumentNamed<size_t>(call, "size")));
      *argumentNamed<void**>(call, "ppRetMap") = bytes.data() + offset;
      return false;
    }
    default: return false;
  }
}

Status answerOutput(const Call& call, size_t index) {
  const Member& param = call.function.params[index];
  void* place = call.argument<void*>(index);
  const Member* before = index > 0 ? &call.function.params[index - 1] : nullptr;
  if (param.selector >= 0) return answerQuery(call, index);
  const std::string_view name = param.name;
  if (!place || (before && before->selector >= 0) || name == "ppRetMap" || name == "ppMem")
    return {};
  if (before && before->out && before->length >= 0) {
    *static_cast<uint32_t*>(place) = 1;
  } else if (param.type->kind == Kind::Handle) {
    if (param.length < 0 || call.number(param.length) != 0)
      *static_cast<MockObject**>(place) = makeObject(call, param);
  } else if (param.type == &reflected::ur_native_handle_t) {
    *static_cast<const void**>(place) = call.firstHandle();
  } else if (param.type->kind == Kind::Char && param.pointers == 2) {
    *static_cast<const char**>(place) = "";
  } else if (param.type->kind != Kind::Void || param.pointers > 1) {
    std::memset(place, 0, param.pointers > 1 ? sizeof(void*) : param.type->size);
  }
  return {};
}

Status answer(const Call& call) {
  if (answerSpecialCase(call)) return {};
  for (size_t i = 0; i < call.function.params.size(); ++i) {
    const Member& param = call.function.params[i];
    if (param.out) UR_TRY(answerOutput(call, i));
    if ((!param.retain && !param.release) || forever<MockState>().singleton(*param.type)) continue;
    auto* object = call.argument<MockObject*>(i);
    if (param.retain) {
      ++object->references;
      ++object->users;
    } else {
      --object->references;
      object->drop();
    }
  }
  return {};
}

}  // namespace

ur_result_t answerAsMock(const Call& call) noexcept try {
  for (size_t i = 0; i < call.function.params.size(); ++i) {
    const Member& param = call.function.params[i];
    const bool isHandle = param.type->kind == Kind::Handle && param.pointers == 0;
    if (!param.required || call.argument<const void*>(i)) continue;
    return toResult(
        call.function.name, nullptr,
        fail(isHandle ? UR_RESULT_ERROR_INVALID_NULL_HANDLE : UR_RESULT_ERROR_INVALID_NULL_POINTER,
             "{} is null", param.name));
  }
  return toResult(call.function.name, nullptr, answer(call));
} catch (...) {
  return exceptionToResult(call.function.name, nullptr);
}

}  // namespace urchin::loader
