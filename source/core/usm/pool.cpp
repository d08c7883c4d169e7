#include <bit>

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

Pool::Pool(Context& context, Context* holder, Device* device, Limits limits)
    : context_(context), holder_(holder), device_(device), limits_(limits) {}

Pool::~Pool() {
  if (holder_) context_.usm().detach(*this);
}

Status Pool::retain() {
  if (!holder_) context_.hold();
  return Object::retain();
}

Status Pool::release() {
  Context* owner = holder_ ? nullptr : &context_;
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
                .isThreshold = mostIdle > Adapter::instance().poolLimit()},
               desc, pool);
}

Status Pool::createFor(Context& context, Device& device, const ur_usm_pool_desc_t& desc,
                       Ref<Pool>& pool) {
  UR_TRY(context.require(device));
  // For these pools the SYCL runtime puts its maximum size and its threshold in the two fields.
  const auto& [stype, next, maximum, threshold] = limitsIn(desc);
  UR_TRY(build(context, &device,
               {.mostReserved = maximum != 0 ? maximum : SIZE_MAX,
                .mostIdle = threshold != 0 ? threshold : Adapter::instance().poolLimit(),
                .isThreshold = threshold != 0},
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
    size_t now = context_.usm().settled(
        [&] { return value == SIZE_MAX && &value != &threshold_ ? 0 : value; });
    if (const auto native = driver();
        native && (&value == &reserved_ || &value == &reservedHigh_)) {
      UR_TRY_ASSIGN(const size_t more,
                    &value == &reserved_ ? native->reserved() : native->reservedHigh());
      now += more;
    }
    return reply.withBytes(&now, sizeof now);
  };
  switch (name) {
    case UR_USM_POOL_INFO_REFERENCE_COUNT:
      return reply.with<UR_USM_POOL_INFO_REFERENCE_COUNT>(holder_ ? references() : 1U);
    case UR_USM_POOL_INFO_CONTEXT: return reply.with<UR_USM_POOL_INFO_CONTEXT>(handleOf(&context_));
    case UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP: return answer(threshold_);
    case UR_USM_POOL_INFO_MAXIMUM_SIZE_EXP: return answer(limits_.mostReserved);
    case UR_USM_POOL_INFO_RESERVED_CURRENT_EXP: return answer(reserved_);
    case UR_USM_POOL_INFO_RESERVED_HIGH_EXP: return answer(reservedHigh_);
    case UR_USM_POOL_INFO_USED_CURRENT_EXP: return answer(used_);
    case UR_USM_POOL_INFO_USED_HIGH_EXP: return answer(usedHigh_);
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
  if (const auto native = driver()) {
    if (name == UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP) UR_TRY(native->setThreshold(number));
    if (name == UR_USM_POOL_INFO_RESERVED_HIGH_EXP) UR_TRY(native->resetReservedHigh());
  }
  return context_.usm().settled([&] {
    if (name == UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP) {
      limits_.mostIdle = threshold_ = number;
      limits_.isThreshold = true;
    }
    if (name == UR_USM_POOL_INFO_RESERVED_HIGH_EXP) reservedHigh_ = std::max(number, reserved_);
    if (name == UR_USM_POOL_INFO_USED_HIGH_EXP) usedHigh_ = std::max(number, used_);
    return Status();
  });
}

Status Pool::trim(size_t reservedToKeep) {
  context_.usm().trim(*this, reservedToKeep);
  const auto native = driver();
  return native ? native->trim(reservedToKeep) : Status();
}

std::shared_ptr<DriverPool> Pool::driver() {
  return context_.usm().settled([&] { return driver_; });
}

size_t Pool::sizeClass(size_t size) {
  // Eight classes to each doubling waste at most an eighth.
  const size_t step = std::max(kAlignment, std::bit_floor(size) / 8);
  return std::max(size, (size + step - 1) & ~(step - 1));
}

Bin& Pool::binFor(const BinKey& key) {
  // A size class is its leading bit and the three after it.
  const size_t width = 64 - std::countl_zero(key.size | kAlignment);
  auto*& recent = recentBins_[(8 * width + (key.size >> (width - 4))) % recentBins_.size()];
  if (!recent || recent->first != key) [[unlikely]]
    recent = &*bins_.try_emplace(key).first;
  return recent->second;
}

void Pool::unlistIdle(Slab& slab) {
  idleSlabs_.remove(slab);
  slab.state = Slab::State::InUse;
  idleBytes_ -= slab.size;
  idleCost_ -= slab.cost;
  if (idleOnDevice_) *idleOnDevice_ -= slab.cost;
}

void Pool::occupy(Slab& slab) {
  if (slab.busyBlocks++ == 0 && slab.state == Slab::State::Idle) unlistIdle(slab);
}

Block* Pool::takeIdle(Bin& bin, size_t atLeast) {
  Block* block = bin.idle.newest();
  if (!block || block->size < atLeast) return nullptr;
  bin.idle.remove(*block);
  block->state = Block::State::Busy;
  occupy(*block->slab);
  return block;
}

void Pool::putIdle(Block& block) {
  Slab& slab = *block.slab;
  slab.bin->idle.add(block);
  block.state = Block::State::Idle;
  if (--slab.busyBlocks != 0) return;
  idleSlabs_.add(slab);
  slab.state = Slab::State::Idle;
  idleBytes_ += slab.size;
  idleCost_ += slab.cost;
  if (idleOnDevice_) *idleOnDevice_ += slab.cost;
}

bool Pool::hasTooMuchIdle() const {
  const size_t idle = idleOnDevice_         ? idleOnDevice_->load()
                      : limits_.isThreshold ? idleBytes_
                                            : idleCost_;
  return idle > limits_.mostIdle && !idleSlabs_.empty();
}

void Pool::addUsed(size_t bytes) { usedHigh_ = std::max(usedHigh_, used_ += bytes); }
void Pool::addReserved(size_t bytes) {
  reservedHigh_ = std::max(reservedHigh_, reserved_ += bytes);
}

}  // namespace urchin
