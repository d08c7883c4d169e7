#include <memory>

#include "base/os/library.hpp"
#include "base/text.hpp"
#include "core/backend.hpp"

namespace urchin {

Status PlatformBase::query(ur_platform_info_t name, const Reply<ur_platform_info_t>& reply) const {
  switch (name) {
    case UR_PLATFORM_INFO_BACKEND:
      return reply.with<UR_PLATFORM_INFO_BACKEND>(adapterIdentity.backend);
    case UR_PLATFORM_INFO_ADAPTER:
      return reply.with<UR_PLATFORM_INFO_ADAPTER>(handleOf(&Adapter::instance()));
    default: return self().describe(name, reply);
  }
}

Status PlatformBase::lookUpOption(std::span<const OptionMapping> forms, std::string_view option,
                                  const char*& translated) {
  const auto found = std::ranges::find(forms, option, &OptionMapping::first);
  if (found == forms.end())
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} has no form of the option {}",
                adapterIdentity.title, quote(option));
  translated = found->second;
  return {};
}

DeviceBase::DeviceBase(Platform& platform, Device* parent) : platform_(platform), parent_(parent) {}

DeviceBase::~DeviceBase() {
  for (const auto& answer : answers_) delete answer.load();
}

const Device& DeviceBase::root() const { return parent_ ? parent_->root() : self(); }

Status DeviceBase::release() { return parent_ ? Object::release() : Status(); }

Status DeviceBase::query(ur_device_info_t name, const Reply<ur_device_info_t>& reply) const {
  const QueryFacts facts = factsOf(name);
  if (facts.changes) [[unlikely]]
    return platform_.isLostToFork() && name != UR_DEVICE_INFO_REFERENCE_COUNT
               ? refusalInChild(ForkLoss::Platform)
               : answer(name, reply);
  const std::string* bytes = answers_[facts.index].load(std::memory_order_acquire);
  if (!bytes) [[unlikely]] {
    UR_TRY_ASSIGN(bytes, cacheAnswer(name, facts.index));
  }
  return reply.withBytes(bytes->data(), bytes->size());
}

Result<const std::string*> DeviceBase::cacheAnswer(ur_device_info_t name, size_t index) const {
  size_t size = 0;
  UR_TRY(answer(name, {name, 0, nullptr, &size}));
  auto bytes = std::make_unique<std::string>(size, '\0');
  UR_TRY(answer(name, {name, size, bytes->data(), nullptr}));
  const std::string* earlier = nullptr;
  return answers_[index].compare_exchange_strong(earlier, bytes.get()) ? bytes.release() : earlier;
}

Status DeviceBase::answer(ur_device_info_t name, const Reply<ur_device_info_t>& reply) const {
  const QueryFacts facts = factsOf(name);
  if (!hasFeature(facts.feature)) return reply.withNumber(0, facts.size);
  switch (name) {
    case UR_DEVICE_INFO_PLATFORM: return reply.with<UR_DEVICE_INFO_PLATFORM>(handleOf(&platform_));
    case UR_DEVICE_INFO_PARENT_DEVICE:
      return reply.with<UR_DEVICE_INFO_PARENT_DEVICE>(handleOf(parent()));
    case UR_DEVICE_INFO_REFERENCE_COUNT:
      return reply.with<UR_DEVICE_INFO_REFERENCE_COUNT>(parent_ ? references() : 1U);
    case UR_DEVICE_INFO_USM_POOL_SUPPORT:
    case UR_DEVICE_INFO_ASYNC_USM_ALLOCATIONS_SUPPORT_EXP:
    case UR_DEVICE_INFO_USM_CONTEXT_MEMCPY_SUPPORT_EXP:
      return reply.withNumber(get<UR_DEVICE_INFO_USM_DEVICE_SUPPORT>() != 0, facts.size);
    case UR_DEVICE_INFO_COMMAND_BUFFER_SUPPORT_EXP:
    case UR_DEVICE_INFO_COMMAND_BUFFER_EVENT_SUPPORT_EXP:
    case UR_DEVICE_INFO_TIMESTAMP_RECORDING_SUPPORT_EXP: return reply.withNumber(1, facts.size);
    case UR_DEVICE_INFO_ENQUEUE_NATIVE_COMMAND_SUPPORT_EXP:
      return reply.withNumber(Device::advertisesNativeCommands(), facts.size);
    case UR_DEVICE_INFO_COMMAND_BUFFER_SUBGRAPH_SUPPORT_EXP: return reply.withNumber(0, facts.size);
    case UR_DEVICE_INFO_COMMAND_BUFFER_UPDATE_CAPABILITIES_EXP:
      return reply.withNumber(~uint32_t{UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAGS_MASK},
                              facts.size);
    default: return self().describe(name, reply);
  }
}

bool DeviceBase::advertisesNativeCommands() {
  // libsycl reads this only to decide whether to run interop host tasks as native commands. Run
  // that way, they do not wait for their buffers to arrive, and Intel's loader swallows their
  // exceptions. So the answer under libsycl is false.
  return Library::loadedFile("libsycl").empty();
}

bool DeviceBase::assertsNatively() const { return get<UR_DEVICE_INFO_USE_NATIVE_ASSERT>(); }

std::string DeviceBase::compilerFlags() const {
  return format("-fsycl-targets={}", self().binaryTargets().back());
}

void DeviceBase::warnIfNoBinary() {
  if (tookBinary_ || !refusedBinary_ || get<UR_DEVICE_INFO_TYPE>() != UR_DEVICE_TYPE_GPU ||
      !refusedBinary_.exchange(false))
    return;
  UR_LOG(adapterLog, Warning, "the program has no kernels for {}; build it with {}", name(),
         self().compilerFlags());
}

void DeviceBase::warnIfNoBinaryForQueue() {
  if (!tookBinary_ && refusedBinary_ && selectorNamesOnlyThisBackend()) warnIfNoBinary();
}

std::string DeviceBase::text(ur_device_info_t name) const {
  size_t size = 0;
  if (!query(name, {name, 0, nullptr, &size}).ok() || size == 0) return {};
  std::string value(size, '\0');
  (void)query(name, {name, size, value.data(), nullptr});
  return value.substr(0, value.find('\0'));
}

}  // namespace urchin
