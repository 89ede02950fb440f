#ifndef voxclass_TileFeatures_h
#define voxclass_TileFeatures_h

#include "engine/ScanState.h"
#include "features/ScaleFeatures.h"
#include "spatial/Denoiser.h"

namespace voxclass
{
/** Computes feature vectors for the selected voxels of a tile. Each thread has its own. */
class TileFeatures
{
public:
  /** Keeps references to `subject` and `scan`. */
  TileFeatures(const FeatureList & features, const Subject & subject, const ScanState & scan);

  int
  Columns() const
  {
    return m_Columns;
  }

  /** The piece must hold the selection with FeatureHalo() around it. */
  void
  Compute(const Piece & piece, const Selection & selection, Block & output);

  /** The corrected intensities of one channel. */
  void
  ReadChannel(const Piece & piece, int channel, const Selection & selection, float * values) const;

private:
  struct Channel
  {
    int image;
    int component;
  };

  void
  ReadRow(const Piece & piece, int channel, const Index & start, std::int64_t count, float * values) const;
  void
  ComputePositions(const Selection & selection, const BlockView & output) const;
  void
  ComputeDistances(const Point & landmark, const Selection & selection, float * output) const;

  const Subject * m_Subject;
  const ScanState * m_Scan;
  std::vector<Channel> m_Channels;
  int m_Columns = 0;

  /** The features that read no neighbours, and the first column of each. */
  std::vector<std::pair<Feature::Kind, int>> m_PointFeatures;
  std::vector<ScaleFeatures> m_Scales;
  std::vector<int> m_DenoisedColumns;
  Denoiser m_Denoiser;
  Index m_Reach;
  Patch m_Patch;
};
} // namespace voxclass

#endif
