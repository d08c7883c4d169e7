// Repeats the search of an OpenCL ICD loader to learn why a driver is missing, since ICD loaders
// drop a driver silently.
#pragma once

#include "base/installation/diagnosis.hpp"

namespace urchin {

/// An OpenCL driver that the ICD loader is told to load.
struct Icd {
  /// The ICD file or the variable that names it.
  std::string origin;
  std::string library;

  std::string title() const { return origin + " names " + library; }
};

struct IcdSearch {
  std::vector<Icd> drivers;
  /// Files that name no driver, and variables that this ICD loader ignores.
  std::vector<Diagnosis> faults;
  /// Set if nothing at all is registered.
  std::optional<Diagnosis> absence;
};

/// Finds the drivers that the ICD loader at the given path would load. It runs no driver's code.
IcdSearch searchIcds(const std::string& icdLoader);

/// Loads a driver and asks for its platforms. On success `platforms` holds its `cl_platform_id`s,
/// and otherwise `fault` is set.
struct LoadedIcd {
  explicit LoadedIcd(const Icd& icd);

  std::string path;
  std::vector<void*> platforms;
  std::optional<Diagnosis> fault;
};

/// Explains why a platform lists no device.
Diagnosis explainEmptyPlatform(std::string_view name, std::string_view error);

}  // namespace urchin
