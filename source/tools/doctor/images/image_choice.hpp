// Which of a program's images are worth building to find out whether it can use a device.
#pragma once

#include "tools/devices/inventory.hpp"
#include "tools/doctor/images/device_images.hpp"

namespace urchin::tools::doctor {

/// Why a failure to build an image may say nothing about the rest of the program, the least
/// doubtful first.
enum class Doubt {
  None,
  /// The image needs an optional feature, such as double precision, that the device does not list.
  /// A program may check for the feature before it uses such a kernel.
  OptionalFeature,
  /// The image calls functions that the SYCL runtime links in.
  Imports,
};

struct ChosenImage {
  DeviceImage image;
  Doubt doubt = Doubt::None;
  /// For SPIR-V, the name of its first kernel.
  std::string kernel;
};

/// Chooses a few of one target's images from those with the least doubt. They are spread over all
/// sizes, and the smallest comes first.
Result<std::vector<ChosenImage>> chooseImages(const std::string& path,
                                              const std::vector<DeviceImage>& images,
                                              const FoundDevice& device);

}  // namespace urchin::tools::doctor
