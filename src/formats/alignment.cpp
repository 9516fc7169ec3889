#include "formats/alignment.hpp"

#include "support/text.hpp"

namespace gridpath {

namespace {

/// From the columns and rows of one raster to those of another.
Transform between(const Transform& from, const Transform& to) {
  const auto [a, b, c, d, e, f] = to;
  const double area = a * e - b * d;
  const std::array x{from[0], from[1], from[2] - c};
  const std::array y{from[3], from[4], from[5] - f};
  Transform both{};
  for (size_t at = 0; at < x.size(); ++at) {
    both[at] = (e * x[at] - b * y[at]) / area;
    both[at + 3] = (a * y[at] - d * x[at]) / area;
  }
  return both;
}

void require_one_crs(const MapData& map, const MapData& layer, std::string_view option, Warnings& warnings) {
  if (!map.frame.crs || !layer.frame.crs) return;
  const Crs& own = *map.frame.crs;
  const std::optional<bool> is_same = own.is_same_as(*layer.frame.crs);
  if (!is_same) report(warnings, guess::kOtherCrs, printable(layer.name), layer.frame.crs->name(), own.name());
  if (is_same != false) return;
  const auto in_shell = [](const std::string& path) {
    return path.find(' ') == std::string::npos ? printable(path) : '"' + printable(path) + '"';
  };
  const std::string target =
      own.epsg != 0 ? own.name() : fmt::format("\"$(gdalsrsinfo -o wkt {})\"", in_shell(map.name));
  throw Error(
      Code::kBadMap,
      fmt::format(
          "this layer is in {}, but the map is in {}; bring it there with 'gdalwarp -t_srs {} -r {} {} warped.tif'",
          layer.frame.crs->name(), own.name(), target,
          option == "heights" ? "bilinear -novshift -ot Float32 -dstnodata -9999" : "near", in_shell(layer.name)),
      {{"option", std::string(option)}});
}

}  // namespace

Alignment::Alignment(const MapData& map, const MapData& layer, std::string_view option, Warnings& warnings)
    : map_(map.grid), layer_(layer.grid) {
  const auto own = map.geometry().floors == 1 ? transform_of(map.frame, map_.rows()) : std::nullopt;
  const auto other = layer.geometry().floors == 1 ? transform_of(layer.frame, layer_.rows()) : std::nullopt;
  const Facts facts{{"option", std::string(option)}};
  if (!own || !other) {
    if (layer_.rows() == map_.rows() && layer_.cols() == map_.cols()) return;
    const bool is_turned = layer_.rows() == map_.cols() && layer_.cols() == map_.rows();
    throw Error(Code::kBadMap,
                fmt::format("the {} are {}x{}, but the map is {}x{}{}; {}{}", option, layer_.rows(), layer_.cols(),
                            map_.rows(), map_.cols(), map.geometry().floors > 1 ? " with one floor below another" : "",
                            is_turned ? "swap their rows and columns" : "give one number for each cell",
                            other && map.geometry().floors == 1 ? ", or a map that has an origin and a scale too" : ""),
                facts);
  }
  require_one_crs(map, layer, option, warnings);
  onto_layer_ = between(*own, *other);
  onto_map_ = between(*other, *own);

  const auto overlaps = [](const Grid& from, const Transform& by, const Grid& onto) {
    for (int row = 0; row < from.rows(); ++row) {
      for (int col = 0; col < from.cols(); ++col) {
        if (cell_at(apply(by, {row, col}), onto)) return true;
      }
    }
    return false;
  };
  if (!overlaps(map_, onto_layer_, layer_) && !overlaps(layer_, onto_map_, map_))
    throw Error(Code::kBadMap,
                "this layer lies wholly off the map; check that the two origins are in the same coordinates", facts);
}

std::optional<Cell> Alignment::cell_at(Point place, const Grid& grid) {
  // Centres that lie on the other's edges all fall to the same side.
  const double row = place[0] + 1e-7;
  const double col = place[1] + 1e-7;
  if (row >= 0 && row < grid.rows() && col >= 0 && col < grid.cols())
    return Cell(static_cast<int>(row), static_cast<int>(col));
  return std::nullopt;
}

void Alignment::for_each_match(const std::function<void(Cell, Cell)>& visit) const {
  for (int row = 0; row < map_.rows(); ++row) {
    for (int col = 0; col < map_.cols(); ++col) {
      if (const auto over = cell_at(place({row, col}), layer_)) visit({row, col}, *over);
    }
  }
  const bool is_finer =
      std::min(std::hypot(onto_map_[0], onto_map_[3]), std::hypot(onto_map_[1], onto_map_[4])) < 0.999;
  for (int row = 0; is_finer && row < layer_.rows(); ++row) {
    for (int col = 0; col < layer_.cols(); ++col) {
      if (const auto under = cell_at(apply(onto_map_, {row, col}), map_)) visit(*under, {row, col});
    }
  }
}

}  // namespace gridpath
