#include "formats/tiled/document.hpp"

#include <fmt/format.h>

#include <cmath>

#include "formats/foreign.hpp"
#include "formats/libraries.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

bool has_child(const XmlElement& element, std::string_view name) {
  return std::ranges::count(element.children, name, &XmlElement::name) > 0;
}

/// Attributes become keys. Those that are names stay text, even if they look like numbers.
Json attributes_of(const XmlElement& element) {
  Json object = Json::object();
  for (const auto& [key, text] : element.attributes) {
    const bool is_name = key == "name" || key == "source" || key == "template" || key == "class" || key == "type";
    const auto number = is_name ? std::nullopt : parse_number(text);
    object[key] = number ? Json(*number) : Json(text);
  }
  return object;
}

/// The tiles of a <data> or a <chunk>: base64 stays text, and the other two encodings become numbers.
Json tiles_of(const XmlElement& element, std::string_view encoding) {
  if (encoding == "base64") return element.text;
  std::vector<double> gids;
  for (const XmlElement& tile : element.children) {
    if (tile.name == "tile") gids.push_back(parse_number(tile.attribute("gid")).value_or(0));
  }
  for (std::string_view text = trim(element.text); !text.empty();) {
    const std::string_view field = text.substr(0, text.find(','));
    const auto gid = parse_number(trim(field));
    if (!gid)
      throw Error(Code::kBadMap, fmt::format("{} is no tile number; save the map again in Tiled", quote(trim(field))));
    gids.push_back(*gid);
    text.remove_prefix(std::min(field.size() + 1, text.size()));
  }
  return pack_numbers(gids);
}

void add_tile_data(Json& layer, const XmlElement& data) {
  layer.update(attributes_of(data));
  const std::string_view encoding = data.attribute("encoding");
  for (const XmlElement& chunk : data.children) {
    if (chunk.name != "chunk") continue;
    layer["chunks"].push_back(attributes_of(chunk));
    layer["chunks"].back()["data"] = tiles_of(chunk, encoding);
  }
  // An infinite map's empty layer has neither chunks nor tiles.
  if (!layer.contains("chunks") && !(data.children.empty() && trim(data.text).empty()))
    layer["data"] = tiles_of(data, encoding);
}

/// "0,0 16,-8" becomes a list of x and y.
Json corners_of(const XmlElement& shape) {
  Json corners = Json::array();
  for (const std::string_view pair : split_words(shape.attribute("points"))) {
    const auto numbers = split(pair, ',');
    corners.push_back(
        {{"x", parse_number(numbers.front()).value_or(NAN)}, {"y", parse_number(numbers.back()).value_or(NAN)}});
  }
  return corners;
}

Json convert(const XmlElement& element) {
  Json object = attributes_of(element);
  const auto append = [&](const std::string& key, Json item) {
    if (!object[key].is_array()) object[key] = Json::array();
    object[key].push_back(std::move(item));
  };
  for (const XmlElement& child : element.children) {
    const std::string& tag = child.name;
    if (tag == "objectgroup" && element.name == "tile") {
      object["objectgroup"] = convert(child);
    } else if (tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group") {
      Json layer = convert(child);
      layer["type"] = tag == "layer" ? "tilelayer" : tag;
      append("layers", std::move(layer));
    } else if (tag == "tileset" || tag == "tile" || tag == "object") {
      append(tag + "s", convert(child));
    } else if (tag == "properties") {
      for (const XmlElement& property : child.children) {
        if (property.name == "property") append("properties", convert(property));
      }
    } else if (tag == "polygon" || tag == "polyline") {
      object[tag] = corners_of(child);
    } else if (tag == "ellipse" || tag == "text") {
      object[tag] = true;
    } else if (tag == "tileoffset") {
      object["tileoffset"] = attributes_of(child);
    } else if (tag == "image") {
      object["image"] = child.attribute("source");
    } else if (tag == "data") {
      add_tile_data(object, child);
    }
  }
  return object;
}

}  // namespace

JsonDocument parse_tiled_document(const Source& source) {
  source.require_utf8();
  if (!trim(source.text()).starts_with('<')) return parse_json_file(source.text(), source.name());
  const XmlElement root = parse_xml(source);
  const std::string_view kind = root.name;
  if (kind == "svg") throw foreign_format("an SVG drawing", "render it as PNG, with a pixel for each cell");
  const bool is_map =
      kind == "map" && (root.attributes.contains("tilewidth") || has_child(root, "layer") || has_child(root, "group"));
  if (!is_map && kind != "tileset" && kind != "template") {
    throw foreign_format("XML that is not a Tiled map", "write the grid as CSV or JSON");
  }
  JsonDocument document;
  *document = convert(root);
  if (kind == "template") {
    for (const Json& object : list_at(*document, "objects")) (*document)["object"] = object;
    for (const Json& tileset : list_at(*document, "tilesets")) (*document)["tileset"] = tileset;
  }
  return document;
}

int64_t whole_number(const Json& object, const char* key) {
  const double number = object.contains(key) && object[key].is_number() ? object[key].get<double>() : NAN;
  if (std::abs(number) <= 0x1p32 && number == std::floor(number)) return static_cast<int64_t>(number);
  throw Error(Code::kOverLimit,
              fmt::format("'{}' is missing or is no whole number within the limits; save the map again in Tiled", key));
}

}  // namespace gridpath
