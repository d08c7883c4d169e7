// The device code that DPC++ puts in a program or a library.
#pragma once

#include <string>
#include <vector>

#include "base/status.hpp"

namespace urchin::tools::doctor {

struct DeviceImage {
  /// As urDeviceSelectBinary names it, such as `spir64`. Empty if the file does not show it.
  std::string target;
  /// Where the image starts in the file.
  uint64_t offset;
  /// The image's size after decompression.
  uint64_t size;
};

/// Lists the images in a program or a library that DPC++ built. Empty for any other file.
std::vector<DeviceImage> listDeviceImages(const std::string& path);

/// Reads an image. One that was built with --offload-compress needs the system's libzstd.
Result<std::string> readDeviceImage(const std::string& path, const DeviceImage& image);

}  // namespace urchin::tools::doctor
