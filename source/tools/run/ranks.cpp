#include "tools/run/ranks.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>

#include "base/installation/sycl_environment.hpp"
#include "base/message.hpp"
#include "base/os/files.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"
#include "tools/common/error.hpp"
#include "tools/devices/runtime.hpp"
#include "tools/info/listing.hpp"

namespace urchin::tools {
namespace {

constexpr char kUsage[] = "mpirun -n 2 urchin run --device-per-rank -- PROGRAM";

/// The variables in which an MPI launcher gives a process its rank on this machine, and the number
/// of ranks here.
struct Launcher {
  const char* rank;
  const char* count;
};

// Slurm is last, because the ranks that mpirun starts inside a job all inherit one SLURM_LOCALID.
constexpr Launcher kLaunchers[] = {
    {"OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE"},
    {"MPI_LOCALRANKID", "MPI_LOCALNRANKS"},
    {"MV2_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_SIZE"},
    {"PALS_LOCAL_RANKID", "PALS_LOCAL_SIZE"},
    {"SLURM_LOCALID", nullptr},
};

struct LocalRank {
  uint32_t index;
  /// How many ranks the machine is known to have.
  uint64_t count;
};

std::optional<uint32_t> numberIn(const char* name) {
  const char* value = name ? std::getenv(name) : nullptr;
  if (!value || trim(value).empty()) return {};
  if (const auto number = parseNumber(trim(value))) return number;
  throw Error(format("--device-per-rank: {}={} is not a number from 0 up", name, quote(value)));
}

LocalRank localRank() {
  std::string names;
  for (const Launcher& launcher : kLaunchers) {
    if (const auto rank = numberIn(launcher.rank))
      return {*rank, std::max<uint64_t>(*rank + 1ULL, numberIn(launcher.count).value_or(0))};
    names += format("{}{}", names.empty() ? "" : ", ", launcher.rank);
  }
  throw Error(format("--device-per-rank: no rank is known, as none of {} is set; start it as `{}`",
                     names, kUsage));
}

/// The devices to share out: the GPUs if there are any, and otherwise all. Each is listed once, in
/// an order on which all ranks agree.
std::vector<FoundDevice> distinctDevices() {
  std::vector<FoundDevice> all;
  for (const auto& adapter : info::gather({}).adapters) {
    for (const auto& platform : adapter.platforms)
      all.insert(all.end(), platform.devices.begin(), platform.devices.end());
  }
  std::erase_if(all, [](const FoundDevice& device) { return !device.isNumberedBySycl; });
  const auto isGpu = [](const FoundDevice& device) { return device.type == UR_DEVICE_TYPE_GPU; };
  if (std::ranges::any_of(all, isGpu)) std::erase_if(all, std::not_fn(isGpu));

  std::vector<FoundDevice> devices = all;
  // OpenCL lists again the GPUs that their vendor's own backend has.
  std::erase_if(devices, [&](const FoundDevice& device) {
    return device.backend == UR_BACKEND_OPENCL && std::ranges::any_of(all, [&](const auto& other) {
             return other.backend != UR_BACKEND_OPENCL && other.vendorId == device.vendorId;
           });
  });
  std::ranges::sort(devices, {}, [](const FoundDevice& device) {
    return std::pair(backendName(device.backend), device.index);
  });
  return devices;
}

bool isNamed(const DeviceSelector& selector, const FoundDevice& device,
             const std::vector<uint32_t>& path) {
  bool named = false;
  for (const DeviceSelector::Filter& filter : selector.filters) {
    if (!filter.covers(device.backend, device.type, path)) continue;
    if (filter.discards) return false;
    named = named || filter.levels.size() == path.size();
  }
  return named;
}

/// The ids of the selected devices, each followed by a space. If a device's sub-devices are
/// selected, their ids take its place.
std::string idsOfDevices(const DeviceSelector& selector) {
  std::string ids;
  for (const FoundDevice& device : distinctDevices()) {
    std::string parts;
    for (uint32_t part = 0; part < device.subDeviceCount; ++part) {
      if (isNamed(selector, device, {device.index, part}))
        parts += format("{}.{} ", device.id(), part);
    }
    ids += parts.empty() && isNamed(selector, device, {device.index}) ? device.id() + " " : parts;
  }
  return ids;
}

/// Lists the devices in a child process. Otherwise the program would inherit the open files and the
/// variables that drivers leave behind.
std::vector<std::string> listDevices(const DeviceSelector& selector, const ReleaseChoice& choice) {
  std::array<int, 2> ends{};
  const pid_t child = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0)
    throw Error(format("--device-per-rank: cannot list the devices: {}", std::strerror(errno)));
  if (child == 0) {
    // Keep this child's calls out of the program's log and output.
    setenv("UR_DISABLE_LOGS", "1", 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    try {
      openLoaderFor(choice.release);
      // The loader finds the program's ICD loader, and Intel's adapters, beside its libsycl.
      if (!choice.libsycl.empty()) dlopen(choice.libsycl.c_str(), RTLD_LAZY);
      dprintf(ends[1], "%s\n", idsOfDevices(selector).c_str());
    } catch (const std::exception& error) {
      std::fprintf(stderr, "urchin: %s\n", error.what());
    }
    _exit(0);
  }
  close(ends[1]);
  std::string line;
  for (char next = 0; next != '\n' && read(ends[0], &next, 1) == 1;) line += next;
  close(ends[0]);
  waitpid(child, nullptr, 0);
  if (!line.ends_with('\n'))
    throw Error("--device-per-rank: listing the devices failed; run `urchin doctor`");
  std::vector<std::string> ids;
  for (const std::string_view id : split(line, " ")) {
    if (!id.empty()) ids.emplace_back(id);
  }
  return ids;
}

}  // namespace

std::string selectorForRank(const std::string& program, const ReleaseChoice& choice) {
  // Refuse to wrap the launcher. A batch script has a rank of its own, whose device every rank
  // would then get.
  const std::string_view name = fileNameOf(program);
  if (name.starts_with("mpirun") || name.starts_with("mpiexec") || name == "srun") {
    throw Error(format("--device-per-rank: {} must come first, as in `{}`", name, kUsage),
                ExitStatus::Usage);
  }
  const LocalRank rank = localRank();
  const std::string text = SettingsReader().find(declared::deviceSelector).value;
  const auto selector = DeviceSelector::parse(text);
  if (!selector.problems.empty()) {
    throw Error(format("--device-per-rank: ONEAPI_DEVICE_SELECTOR={}: {}", quote(text),
                       selector.problems.front()));
  }
  const std::vector<std::string> ids = listDevices(selector, choice);
  // Every rank fails, so that none is left waiting for the others.
  if (ids.size() < rank.count) {
    std::string found;
    for (const std::string& id : ids) found += (found.empty() ? "" : ", ") + id;
    throw Error(
        format("--device-per-rank: too few devices for {} rank{} on this machine: found {}{}; {}",
               rank.count, rank.count == 1 ? "" : "s", ids.empty() ? "none" : found,
               text.empty() ? "" : " under " + describeSelector(text),
               ids.empty() ? "run `urchin doctor`" : "start fewer ranks, or leave out the option"));
  }
  return ids[rank.index];
}

}  // namespace urchin::tools
