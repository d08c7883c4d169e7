#include <chrono>
#include <thread>

#include "core/event_callbacks.hpp"
#include "opencl/backend.hpp"
#include "opencl/retired_queues.hpp"

namespace urchin {
namespace {

constexpr ur_queue_flags_t kOutOfOrder = UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE;

Result<cl::Owned<cl_command_queue>> createNative(const Context& context, const Device& device,
                                                 ur_queue_flags_t flags) {
  const cl_command_queue_properties bits = cl::nativeFlags(cl::kQueueFlags, flags);
  const ur_queue_flags_t priority =
      flags & (UR_QUEUE_FLAG_PRIORITY_LOW | UR_QUEUE_FLAG_PRIORITY_HIGH);
  const bool takesLists = device.platform().version() >= 200;
  cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, bits, 0, 0, 0};
  if (priority != 0 && takesLists && device.has("cl_khr_priority_hints")) {
    list[2] = CL_QUEUE_PRIORITY_KHR;
    list[3] = priority == UR_QUEUE_FLAG_PRIORITY_LOW ? CL_QUEUE_PRIORITY_LOW_KHR
                                                     : CL_QUEUE_PRIORITY_HIGH_KHR;
  } else if (priority != 0) {
    UR_LOG(adapterLog, Warning,
           "urQueueCreate ignored {}: the driver of {} lacks cl_khr_priority_hints",
           namesOf<ur_queue_flag_t>(priority), device.name());
  }
  if (!takesLists) return CL_CREATE(clCreateCommandQueue, context.native(), device.native(), bits);
  return CL_CREATE(clCreateCommandQueueWithProperties, context.native(), device.native(), list);
}

}  // namespace

Queue::Queue(Context& context, Device& device, ur_queue_flags_t flags, bool inOrder,
             cl::Owned<cl_command_queue> native)
    : QueueBase(context, device, flags, inOrder),
      Wraps(std::move(native)),
      extensions_(context.extensions()),
      usesSvm_(context.usesSvm()),
      fragile_(!inOrder && device.isIntelCpu()),
      registration_(this->native(), *this) {}

Queue::~Queue() {
  try {
    retire();
  } catch (...) {
    // There is no memory to keep it until its work is done.
    if (native() && !insideDriverCallback()) clFinish(native());
  }
}

void Queue::retire() {
  cl_command_queue queue = native();
  const bool othersHaveIt =
      !progress().isTracked() && progress().ownCommandsDone() &&
      CL_INFO(clGetCommandQueueInfo, queue, CL_QUEUE_REFERENCE_COUNT).as<cl_uint>().valueOr(0) > 1;
  // What the application itself enqueues on a queue that it lent us is its own affair.
  const bool finished = othersHaveIt ? imported_ || isEmpty().valueOr(false)
                                     : progress().isIdle() && !insideDriverCallback();
  const auto retired = std::make_shared<cl::RetiredQueues>(device(), inOrder());
  retired->add(std::move(timer_));
  if (!othersHaveIt) retired->add(std::move(native_));
  if (!finished) context().keepUntilDrained(queue, retired);
}

Result<std::shared_ptr<Fence>> Queue::fence() {
  const auto lock = guard();
  return Fence::after(native(), fragile_, finishes_);
}

Status Queue::drain() {
  if (fragile_) {
    Fence end;
    auto lock = guard();
    UR_TRY(end.placeAfter(native(), true, finishes_));
    lock.unlock();
    end.wait();
    if (end.hasSucceeded()) return {};
  }
  const uint64_t number = ++finishes_->begun;
  UR_TRY(CL_CALL(clFinish, native()));
  finishes_->ended = std::max(number, finishes_->ended.load());
  return {};
}

Status Queue::create(Context& context, Device& device, const ur_queue_properties_t* properties,
                     Ref<Queue>& queue) {
  UR_TRY(context.require(device));
  Context::destroyPostponed();
  context.queues().hasLeftovers();
  const ur_queue_flags_t flags = properties ? properties->flags : 0;
  // Running in order is one way to run out of order, and the SYCL runtime does not try again.
  const ur_queue_flags_t supported = device.get<UR_DEVICE_INFO_QUEUE_PROPERTIES>();
  const ur_queue_flags_t real = flags & (supported | ~kOutOfOrder);
  if (real != flags)
    UR_LOG(adapterLog, Perf, "{} has no out-of-order queues, so commands will not overlap",
           device.name());
  auto native = createNative(context, device, real);
  if (!native.ok()) {
    return native.status().because("the flags are {}, and {} supports {}",
                                   namesOf<ur_queue_flag_t>(flags), device.name(),
                                   namesOf<ur_queue_flag_t>(supported));
  }
  queue = make<Queue>(context, device, flags, !(real & kOutOfOrder), std::move(*native));
  return {};
}

Status Queue::adopt(ur_native_handle_t handle, Context& context, Device*,
                    const ur_queue_native_properties_t* properties, Ref<Queue>& queue) {
  UR_TRY_ASSIGN(cl_command_queue native, cl::nativeFrom<cl_command_queue>(handle));
  // The driver's word: the SYCL runtime gives no device, and flags that may be wrong.
  UR_TRY_ASSIGN(auto* id,
                CL_INFO(clGetCommandQueueInfo, native, CL_QUEUE_DEVICE).as<cl_device_id>());
  UR_TRY_ASSIGN(const auto bits,
                CL_INFO(clGetCommandQueueInfo, native, CL_QUEUE_PROPERTIES).as<cl_ulong>());
  UR_TRY_ASSIGN(const Ref<Device> device, Device::of(id));
  UR_TRY_ASSIGN(auto owned, cl::Owned<cl_command_queue>::import(native));
  const ur_queue_flags_t flags = cl::ourFlags(cl::kQueueFlags, bits);
  queue = make<Queue>(context, *device, flags, !(flags & kOutOfOrder), std::move(owned));
  queue->imported_ = true;
  queue->progress().loseTrack();
  context.expose();
  return cl::takeOver(native, properties);
}

Status Queue::exportNative(ur_queue_native_desc_t*, ur_native_handle_t& handle) {
  progress().loseTrack();
  return Wraps::exportNative(handle);
}

Result<bool> Queue::isEmpty() {
  using Clock = std::chrono::steady_clock;
  // A driver's thread completes a new marker, so even an idle queue takes a moment.
  // It gets longer when only the application's own native commands could be in its way.
  const std::chrono::milliseconds grace(progress().ownCommandsDone() ? 100 : 2);
  const std::lock_guard lock(mutex_);
  Clock::time_point deadline = Clock::now();
  if (!probe_.get() || !progress().isLatest(probeTicket_)) {
    // While an older marker stands, so does the work before it.
    if (probe_.get() && cl::executionStatus(probe_.get()).valueOr(CL_COMPLETE) > CL_COMPLETE)
      return false;
    probe_ = {};
    probeTicket_ = progress().all();
    const auto enqueueing = guard();
    UR_TRY(CL_CALL(clEnqueueMarkerWithWaitList, native(), 0, nullptr, probe_.out()));
    UR_TRY(flush());
    deadline = Clock::now() + grace;
  }
  while (true) {
    const bool late = Clock::now() >= deadline;
    UR_TRY_ASSIGN(const cl_int status, cl::executionStatus(probe_.get()));
    if (status <= CL_COMPLETE) break;
    if (late) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(10));
  }
  progress().noteDone(probeTicket_);
  return true;
}

Status Queue::describe(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply) {
  switch (name) {
    case UR_QUEUE_INFO_EMPTY: {
      UR_TRY_ASSIGN(const bool empty, isEmpty());
      return reply.with<UR_QUEUE_INFO_EMPTY>(empty);
    }
    case UR_QUEUE_INFO_SIZE:
      if (!(flags() & UR_QUEUE_FLAG_ON_DEVICE))
        return fail(UR_RESULT_ERROR_INVALID_QUEUE, "only a queue on the device has a size");
      return CL_INFO(clGetCommandQueueInfo, native(), CL_QUEUE_SIZE)
          .answer<UR_QUEUE_INFO_SIZE>(reply);
    case UR_QUEUE_INFO_DEVICE_DEFAULT: {
      auto* id = CL_INFO(clGetCommandQueueInfo, native(), CL_QUEUE_DEVICE_DEFAULT)
                     .as<cl_command_queue>()
                     .valueOr(nullptr);
      return reply.with<UR_QUEUE_INFO_DEVICE_DEFAULT>(
          handleOf(Registration<Queue>::find(id).get()));
    }
    default: return reply.unsupported();
  }
}

}  // namespace urchin
