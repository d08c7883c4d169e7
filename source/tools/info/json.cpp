#include <nlohmann/json.hpp>

#include "base/installation/device_numbering.hpp"
#include "base/message.hpp"
#include "tools/info/listing.hpp"

namespace urchin::tools::info {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const Answer& answer) {
  if (answer.result == UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION) return nullptr;
  if (answer.result != UR_RESULT_SUCCESS) return {{"error", nameOf(answer.result)}};
  Json values = Json::array();
  for (const std::string& value : answer.values)
    values.push_back(answer.isLiteral && Json::accept(value) ? Json::parse(value) : Json(value));
  return answer.isList ? values : values[0];
}

Json withAnswers(Json object, const std::vector<Answer>& answers) {
  for (const Answer& answer : answers) object["queries"][answer.name] = jsonOf(answer);
  return object;
}

Json describe(const ListedPlatform& platform) {
  Json devices = Json::array();
  for (const auto& device : platform.devices) {
    devices.push_back(withAnswers({{"id", device.id()},
                                   {"type", deviceTypeName(device.type)},
                                   {"name", device.name},
                                   {"driver_version", device.driverVersion},
                                   {"ignored_by_sycl", !device.isNumberedBySycl}},
                                  device.answers));
  }
  return withAnswers({{"name", platform.name}, {"version", platform.version}, {"devices", devices}},
                     platform.answers);
}

}  // namespace

std::string asJson(const Listing& listing) {
  Json adapters = Json::array();
  for (const ListedAdapter& adapter : listing.adapters) {
    Json platforms = Json::array();
    for (const ListedPlatform& platform : adapter.platforms)
      platforms.push_back(describe(platform));
    adapters.push_back(withAnswers({{"backend", backendName(adapter.backend)},
                                    {"path", adapter.path},
                                    {"platforms", platforms}},
                                   adapter.answers));
  }
  const Json all{{"loader", listing.loader},
                 {"layers", listing.layers},
                 {"selector", listing.selector.empty() ? Json() : Json(listing.selector)},
                 {"adapters", adapters}};
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace urchin::tools::info
