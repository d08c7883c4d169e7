#include "base/os/own_thread.hpp"

#include <pthread.h>

#include <csignal>
#include <cstring>

namespace urchin {

Status startThread(const char* name, void* (*body)(void*), void* argument, size_t stackBytes) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (stackBytes != 0) pthread_attr_setstacksize(&attributes, stackBytes);
  sigset_t all, before;
  sigfillset(&all);
  // A fault whose signal is blocked kills the process without running the application's handler.
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) sigdelset(&all, fault);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  const int error = pthread_create(&thread, &attributes, body, argument);
  pthread_attr_destroy(&attributes);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (error != 0) {
    return fail(UR_RESULT_ERROR_OUT_OF_RESOURCES, "the thread {} did not start: {}", name,
                std::strerror(error));
  }
  pthread_setname_np(thread, name);
  pthread_detach(thread);
  return {};
}

}  // namespace urchin
