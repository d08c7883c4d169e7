#include "core/usm/pool.hpp"

#include <algorithm>
#include <cstring>

#include "core/backend.hpp"

namespace urchin {
namespace {

const ur_usm_pool_limits_desc_t& limitsIn(const ur_usm_pool_desc_t& desc) {
  static constexpr ur_usm_pool_limits_desc_t kNone{};
  const auto* limits =
      findInChain<ur_usm_pool_limits_desc_t>(desc.pNext, UR_STRUCTURE_TYPE_USM_POOL_LIMITS_DESC);
  return limits ? *limits : kNone;
}

}  // namespace

Pool::Pool(Context& context, Context* heldContext, Device* device, Limits limits)
    : BlockPool(limits), context_(context), heldContext_(heldContext), device_(device) {}

Pool::~Pool() {
  if (heldContext_) context_.usm().detach(*this);
}

Status Pool::retain() {
  if (!heldContext_) context_.hold();
  return Object::retain();
}

Status Pool::release() {
  Context* owner = heldContext_ ? nullptr : &context_;
  UR_TRY(Object::release());
  if (owner) owner->drop();
  return {};
}

Status Pool::create(Context& context, const ur_usm_pool_desc_t& desc, Ref<Pool>& pool) {
  const auto& given = limitsIn(desc);
  const size_t mostIdle =
      std::max({Adapter::instance().poolLimit(), given.maxPoolableSize, given.minDriverAllocSize});
  return build(context, nullptr,
               {.largestKept = given.maxPoolableSize != 0 ? given.maxPoolableSize : mostIdle,
                .smallestSlab = given.minDriverAllocSize,
                .mostIdle = mostIdle,
                .idleLimitCountsBytes = mostIdle > Adapter::instance().poolLimit()},
               desc, pool);
}

Status Pool::createFor(Context& context, Device& device, const ur_usm_pool_desc_t& desc,
                       Ref<Pool>& pool) {
  UR_TRY(context.require(device));
  // libsycl passes such a pool's maximum size as `maxPoolableSize`, and its release threshold as
  // `minDriverAllocSize`.
  const auto& [stype, next, maximum, threshold] = limitsIn(desc);
  UR_TRY(build(context, &device,
               {.mostReserved = maximum != 0 ? maximum : SIZE_MAX,
                .mostIdle = threshold != 0 ? threshold : Adapter::instance().poolLimit(),
                .idleLimitCountsBytes = threshold != 0},
               desc, pool));
  pool->threshold_ = threshold;
  return {};
}

Status Pool::build(Context& context, Device* device, Limits limits, const ur_usm_pool_desc_t& desc,
                   Ref<Pool>& pool) {
  Ref<Pool> made = make<Pool>(context, &context, device, limits);
  made->zeroes_ = desc.flags & UR_USM_POOL_FLAG_ZERO_INITIALIZE_BLOCK;
  if (const auto* buffer = findInChain<ur_usm_pool_buffer_desc_t>(
          desc.pNext, UR_STRUCTURE_TYPE_USM_POOL_BUFFER_DESC))
    UR_TRY(context.usm().placePool(*made, *buffer));
  pool = std::move(made);
  return {};
}

Status Pool::require(Context& context, const Device* device) const {
  if (&context.original() != &context_.original())
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "the pool belongs to another context");
  if (device && device_ && &device->root() != &device_->root()) {
    return fail(UR_RESULT_ERROR_INVALID_DEVICE, "the pool is for another device ({}) than {}",
                device_->name(), device->name());
  }
  return {};
}

Status Pool::query(ur_usm_pool_info_t name, const Reply<ur_usm_pool_info_t>& reply) {
  const auto answer = [&](const size_t& value) {
    size_t bytes = context_.usm().recycleThenRun([&] { return value; });
    // A pool with no maximum reports zero.
    if (bytes == SIZE_MAX && name != UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP) bytes = 0;
    const auto native = copyDriverPool();
    const bool asksForCurrent = name == UR_USM_POOL_INFO_RESERVED_CURRENT_EXP;
    if (native && (asksForCurrent || name == UR_USM_POOL_INFO_RESERVED_HIGH_EXP)) {
      UR_TRY_ASSIGN(const size_t inDriver,
                    asksForCurrent ? native->reserved() : native->reservedHigh());
      bytes += inDriver;
    }
    return reply.withBytes(&bytes, sizeof bytes);
  };
  switch (name) {
    case UR_USM_POOL_INFO_REFERENCE_COUNT:
      return reply.with<UR_USM_POOL_INFO_REFERENCE_COUNT>(heldContext_ ? references() : 1U);
    case UR_USM_POOL_INFO_CONTEXT: return reply.with<UR_USM_POOL_INFO_CONTEXT>(handleOf(&context_));
    case UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP: return answer(threshold_);
    case UR_USM_POOL_INFO_MAXIMUM_SIZE_EXP: return answer(limits().mostReserved);
    case UR_USM_POOL_INFO_RESERVED_CURRENT_EXP: return answer(reserved.now);
    case UR_USM_POOL_INFO_RESERVED_HIGH_EXP: return answer(reserved.peak);
    case UR_USM_POOL_INFO_USED_CURRENT_EXP: return answer(used.now);
    case UR_USM_POOL_INFO_USED_HIGH_EXP: return answer(used.peak);
    default: return reply.unsupported();
  }
}

Status Pool::set(ur_usm_pool_info_t name, const void* value, size_t size) {
  if (name != UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP &&
      name != UR_USM_POOL_INFO_RESERVED_HIGH_EXP && name != UR_USM_POOL_INFO_USED_HIGH_EXP) {
    return fail(isEnumerator(name) ? UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION
                                   : UR_RESULT_ERROR_INVALID_ENUMERATION,
                "{} cannot be set", nameOf(name));
  }
  size_t number = 0;
  if (size < sizeof number) {
    return fail(UR_RESULT_ERROR_INVALID_SIZE, "{} needs {} bytes, and propSize is {}", nameOf(name),
                sizeof number, size);
  }
  std::memcpy(&number, value, sizeof number);
  if (const auto native = copyDriverPool()) {
    if (name == UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP) UR_TRY(native->setThreshold(number));
    if (name == UR_USM_POOL_INFO_RESERVED_HIGH_EXP) UR_TRY(native->resetReservedHigh());
  }
  return context_.usm().recycleThenRun([&] {
    if (name == UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP) {
      threshold_ = number;
      setIdleLimit(number);
    }
    if (name == UR_USM_POOL_INFO_RESERVED_HIGH_EXP) reserved.resetPeak(number);
    if (name == UR_USM_POOL_INFO_USED_HIGH_EXP) used.resetPeak(number);
    return Status();
  });
}

Status Pool::trim(size_t reservedToKeep) {
  context_.usm().trim(*this, reservedToKeep);
  const auto native = copyDriverPool();
  return native ? native->trim(reservedToKeep) : Status();
}

std::shared_ptr<DriverPool> Pool::copyDriverPool() {
  return context_.usm().recycleThenRun([&] { return driverPool_; });
}

void Pool::adoptDriverPool(const std::shared_ptr<DriverPool>& opened) {
  if (!std::exchange(hasAskedForDriverPool_, true)) driverPool_ = opened;
}

}  // namespace urchin
