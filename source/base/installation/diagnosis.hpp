// What is wrong with an installation, worded once for the log and for `urchin doctor`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/installation/release.hpp"

namespace urchin {

struct Diagnosis {
  /// Quotes the system's own error text, where there is any.
  std::string cause;
  std::string remedy;

  /// `text` joins both parts into one line for a log record, and `parse` splits such a line again.
  std::string text() const;
  static Diagnosis parse(std::string_view text);
};

/// The remedy for a driver that works but finds nothing.
inline constexpr char kCheckHardware[] =
    "check that the hardware is present, that its kernel module is loaded and that the driver "
    "supports it";

inline constexpr char kInstallCuda[] =
    "for an NVIDIA GPU, install NVIDIA's driver; in a container, use --gpus all";

inline constexpr char kInstallLevelZero[] =
    "for an Intel GPU, install libze1 and the driver: on Ubuntu libze-intel-gpu1, on Debian 12 "
    "intel-opencl-icd, and on Debian 13 or for a newer GPU a release of Intel's compute-runtime";

/// Explains what the dynamic linker said about `library`. Call it in the process that failed, since
/// the libraries already loaded there may be the cause.
Diagnosis explainLoadFailure(std::string_view library, std::string_view error);

/// Explains a failure of cuInit. `name` is the driver's name for the result, or null.
Diagnosis explainCudaStart(uint32_t result, const char* name);

/// Explains a failure of zeInit.
Diagnosis explainLevelZeroStart(uint32_t result);

/// Explains that a libsycl is from none of the `served` releases. Nothing if it is from one of
/// them, or if neither the file nor its name gives a version.
std::optional<Diagnosis> checkSyclRelease(const std::string& libsycl,
                                          const std::vector<Release>& served);

/// Explains that a selector excludes every device. `devices` describes what there was to choose
/// from.
Diagnosis explainEmptySelection(std::string_view selector, const std::vector<std::string>& devices);

/// A file under /dev through which drivers reach a device.
struct DeviceFile {
  static constexpr uint32_t kIntel = 0x8086, kAmd = 0x1002;

  bool isRenderNode() const { return path.starts_with("/dev/dri/"); }
  bool isNvidias() const { return path.starts_with("/dev/nvidia"); }

  std::string path;
  /// A render node's PCI vendor, or 0 if that is not known.
  uint32_t vendor = 0;
  /// Why this process may not open the file, as an errno and in words.
  int error = 0;
  std::optional<Diagnosis> fault;
};

std::vector<DeviceFile> checkDeviceFiles();

}  // namespace urchin
