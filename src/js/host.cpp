#include "js/host.hpp"

#include <fast_float/fast_float.h>

#include <cstdarg>
#include <cstring>
#include <ctime>

#include "formats/image.hpp"
#include "formats/libraries.hpp"
#include "formats/rasters.hpp"
#include "formats/readers.hpp"
#include "protocol/json_document.hpp"

extern "C" {
[[clang::import_module("host"), clang::import_name("reply")]] void host_reply(const char* json, size_t size,
                                                                              bool is_error);
[[clang::import_module("host"), clang::import_name("attach")]] int host_attach(const char* bytes, size_t size);
[[clang::import_module("host"), clang::import_name("progress")]] bool host_progress(double first, double second);
/// Runs one of those in services.ts, and keeps its result for `host_take`. Returns the result's size, or else -1.
[[clang::import_module("host"), clang::import_name("serve")]] int host_serve(const char* service, size_t name_size,
                                                                             const void* input, size_t size,
                                                                             size_t most);
[[clang::import_module("host"), clang::import_name("take")]] void host_take(void* result);
[[clang::import_module("host"), clang::import_name("now")]] double host_milliseconds();

#ifdef __EMSCRIPTEN__
/// The C library's goes by way of a BigInt, which takes as long as a short search.
int clock_gettime(clockid_t /*clock*/, timespec* time) {
  const auto nanoseconds = static_cast<int64_t>(host_milliseconds() * 1e6);
  *time = {.tv_sec = nanoseconds / 1'000'000'000, .tv_nsec = static_cast<long>(nanoseconds % 1'000'000'000)};
  return 0;
}

/// The JSON parser calls strtod, and the linker sends it here. The C library's would bring arithmetic in 128 bits
/// along.
double __wrap_strtod(const char* text, char** end) {
  double number = 0;
  *end = const_cast<char*>(fast_float::from_chars(text, text + std::strlen(text), number).ptr);
  return number;
}

/// The libraries print only text and whole numbers this way.
int vsniprintf(char* out, size_t size, const char* format, va_list values);
int __wrap_vsnprintf(char* out, size_t size, const char* format, va_list values) {
  return vsniprintf(out, size, format, values);
}
#endif
}

namespace gridpath {
namespace {

int serve(std::string_view service, const void* input, size_t size, size_t most = 0) {
  return host_serve(service.data(), service.size(), input, size, most);
}

std::optional<std::string> served(std::string_view service, std::string_view input) {
  const int size = serve(service, input.data(), input.size());
  if (size < 0) return std::nullopt;
  std::string result(size, '\0');
  host_take(result.data());
  return result;
}

XmlElement element_of(const Json& node) {
  XmlElement element{.name = node["name"], .text = node["text"]};
  for (const auto& [key, value] : node["attributes"].items()) element.attributes[key] = value;
  for (const Json& child : node["children"]) element.children.push_back(element_of(child));
  return element;
}

Error not_in_javascript(std::string_view what) {
  return {
      Code::kUnknownFormat,
      fmt::format("{} are not for JavaScript; use text, JSON or Tiled, which 'gridpath convert' writes, or give the "
                  "costs as an array",
                  what)};
}

}  // namespace

void js::reply(std::string_view json, bool is_error) { host_reply(json.data(), json.size(), is_error); }
int js::attach(std::string_view bytes) { return host_attach(bytes.data(), bytes.size()); }
bool js::report_progress(double first, double second) { return host_progress(first, second); }

Source Source::read(const std::string& path) {
  if (std::optional<std::string> bytes = served("file", path)) return {path, std::move(*bytes)};
  throw error_at({path}, Code::kFile, phrase("there is no such file; give its contents in `files`"));
}

bool is_file(const std::filesystem::path& path) { return serve("file", path.c_str(), path.native().size()) >= 0; }

XmlElement parse_xml(const Source& source) {
  const JsonDocument root = parse_json(served("xml", source.text()).value(), {});
  if (!root->is_string()) return element_of(*root);
  throw error_at({source.name()}, Code::kBadMap,
                 fmt::format("broken XML: {}; save the file again in Tiled", printable(root->get<std::string>())));
}

bool decompress(std::string_view method, std::span<const uint8_t> packed, std::span<std::byte> out) {
  const int size = serve(method == "zstd" ? "zstd" : "zlib", packed.data(), packed.size(), out.size());
  if (size < 0 || static_cast<size_t>(size) != out.size()) return false;
  host_take(out.data());
  return true;
}

GreyImage decode_png(const Source& /*source*/) { throw not_in_javascript("PNG images"); }
GreyImage decode_jpeg(const Source& /*source*/) { throw not_in_javascript("JPEG images"); }
int jpeg_orientation(const Source& /*source*/) { return 1; }
std::string encode_png(int /*rows*/, int /*cols*/, int /*channels*/, std::span<const uint8_t> /*samples*/) {
  throw not_in_javascript("PNG images");
}
MapData read_geotiff(Source& /*source*/, const ReadOptions& /*options*/) { throw not_in_javascript("GeoTIFFs"); }
void write_geotiff_raster(const Raster& /*raster*/, const Frame& /*frame*/, const TextSink& /*sink*/) {
  throw not_in_javascript("GeoTIFFs");
}
MapData read_mapf(Source& /*source*/, const ReadOptions& /*options*/) { throw not_in_javascript("YAML maps"); }
MapData read_ros(Source& /*source*/, const ReadOptions& /*options*/) { throw not_in_javascript("ROS maps"); }
std::vector<std::filesystem::path> ros_companions(const Source& /*source*/) { return {}; }

}  // namespace gridpath
