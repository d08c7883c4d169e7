// One thread runs an instruction at a time. After each instruction of ours it stands still while a
// second thread does a whole round, which that cannot finish if the first holds a lock that it
// needs.
#include <semaphore.h>
#include <ucontext.h>

#include <csignal>
#include <thread>

#include "double_test.hpp"
#include "host_memory.hpp"

#if defined(__x86_64__) && !defined(URCHIN_SANITIZED)

namespace conformance {
namespace {

constexpr greg_t kTrapFlag = 0x100;

struct Lockstep {
  sem_t go, done;
  /// How long the second thread may take before it counts as blocked.
  time_t patience = 0;
  std::atomic<bool> stepping = false, blocked = false;
  std::atomic<size_t> stops = 0;
} lockstep;

void onTrap(int, siginfo_t*, void* interrupted) {
  greg_t* registers = static_cast<ucontext_t*>(interrupted)->uc_mcontext.gregs;
  if (!lockstep.stepping || lockstep.blocked) {
    registers[REG_EFL] &= ~kTrapFlag;
    return;
  }
  registers[REG_EFL] |= kTrapFlag;
  if (!isOurCode(reinterpret_cast<void*>(registers[REG_RIP]))) return;
  ++lockstep.stops;
  timespec deadline{};
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += lockstep.patience;
  sem_post(&lockstep.go);
  lockstep.blocked = sem_timedwait(&lockstep.done, &deadline) != 0;
}

class LockTest : public DoubleTest {
 protected:
  /// What a thread has to itself.
  struct Own {
    Queue queue;
    Kernel kernel;
    void* memory;
  };

  Own makeOwn() {
    return {makeQueue(context, device), sharedKernel("add"),
            take(nullptr, UR_USM_TYPE_DEVICE, 2 * kBytes)};
  }

  static void round(const Own& own, ur_kernel_handle_t kernel) {
    const size_t one = 1;
    const uint32_t amount = 1;
    Event event;
    EXPECT_SUCCESS(urKernelSetArgPointer(kernel, 0, nullptr, own.memory));
    EXPECT_SUCCESS(urKernelSetArgValue(kernel, 1, sizeof amount, nullptr, &amount));
    for (ur_event_handle_t* out : {static_cast<ur_event_handle_t*>(nullptr), event.out()})
      EXPECT_SUCCESS(urEnqueueKernelLaunch(own.queue, kernel, 1, nullptr, &one, &one, 0, nullptr, 0,
                                           nullptr, out));
    EXPECT_SUCCESS(urEnqueueUSMMemcpy(own.queue, false, static_cast<char*>(own.memory) + kBytes,
                                      own.memory, kBytes, 1, event.list(), nullptr));
    EXPECT_SUCCESS(urEventWait(1, event.list()));
    EXPECT_SUCCESS(urQueueFinish(own.queue));
  }

  bool oneBlocksTheOther(bool shareTheKernel, time_t patience) {
    findOurLibraries();
    useFreshContext();
    Own first = makeOwn(), second = makeOwn();
    const Program program = buildProgram(context, device, "basic");
    first.kernel = makeKernel(program, "add");
    second.kernel = makeKernel(program, "add");
    auto* secondKernel = (shareTheKernel ? first : second).kernel.get();
    for (int warm = 0; warm < 3; ++warm) {
      round(first, first.kernel);
      round(second, secondKernel);
    }
    sem_init(&lockstep.go, 0, 0);
    sem_init(&lockstep.done, 0, 0);
    lockstep.patience = patience;
    lockstep.stops = 0;
    lockstep.blocked = false;
    lockstep.stepping = true;
    std::thread other([&] {
      for (sem_wait(&lockstep.go); lockstep.stepping; sem_wait(&lockstep.go)) {
        round(second, secondKernel);
        sem_post(&lockstep.done);
      }
    });
    struct sigaction action{}, before{};
    action.sa_sigaction = onTrap;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaction(SIGTRAP, &action, &before);
    EXPECT_EQ(raise(SIGTRAP), 0);
    round(first, first.kernel);
    lockstep.stepping = false;
    sem_post(&lockstep.go);
    other.join();
    sigaction(SIGTRAP, &before, nullptr);
    for (const Own* own : {&first, &second}) giveBack(own->memory);
    return lockstep.blocked;
  }
};
DEVICE_SUITE(Locks, LockTest);

TEST_P(Locks, TwoThreadsOnTheirOwnQueuesShareNone) {
  EXPECT_FALSE(oneBlocksTheOther(false, 30));
  EXPECT_GT(lockstep.stops, 1000u);
  std::cout << "The first thread stood still at " << lockstep.stops << " instructions\n";
}

TEST_P(Locks, AKernelThatBothUseIsOneThatTheyShare) { EXPECT_TRUE(oneBlocksTheOther(true, 1)); }

}  // namespace
}  // namespace conformance

#endif
