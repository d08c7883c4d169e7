// Calls NVIDIA's driver, or the stand-in, from a program that links with neither.
#pragma once

#include <dlfcn.h>

#include "api.hpp"

template <class Function>
struct DriverFunction;

template <class... Parameters>
struct DriverFunction<CUresult(Parameters...)> {
  explicit DriverFunction(const char* name) {
    if (void* driver = dlopen("libcuda.so.1", RTLD_NOW))
      address = reinterpret_cast<decltype(address)>(dlsym(driver, name));
  }

  /// A function that the driver lacks gives NOT_FOUND.
  CUresult operator()(Parameters... arguments) const {
    return address ? address(arguments...) : CUDA_ERROR_NOT_FOUND;
  }

  CUresult (*address)(Parameters...) = nullptr;
};

// cuda.h gives some names a version suffix, which must reach the string too.
#define DRIVER_SYMBOL(name) #name
#define DRIVER(name)                                                            \
  ([]() -> const auto& {                                                        \
    static const DriverFunction<decltype(name)> kFunction(DRIVER_SYMBOL(name)); \
    return kFunction;                                                           \
  }())
