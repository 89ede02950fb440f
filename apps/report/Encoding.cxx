#include "report/Encoding.h"

#include <cstdio>
#include <cstdlib>
#include <memory>

#include <itk_jpeg.h>
#include <itksys/Base64.h>
#include <zlib-ng.h>

namespace voxclass::report
{
namespace
{
std::string
Base64(const unsigned char * bytes, std::size_t count)
{
  std::string text(count / 3 * 4 + 4, '\0');
  text.resize(itksysBase64_Encode(bytes, count, reinterpret_cast<unsigned char *>(text.data()), 0));
  return text;
}
} // namespace

std::string
Deflated(const void * bytes, std::size_t count)
{
  std::size_t size = zng_compressBound(count);
  const std::unique_ptr<unsigned char[]> packed(new unsigned char[size]);
  if (zng_compress2(packed.get(), &size, static_cast<const unsigned char *>(bytes), count, 3) != Z_OK)
  {
    throw std::bad_alloc();
  }
  return Base64(packed.get(), size);
}

std::string
JpegUrl(std::vector<std::uint8_t> pixels, int width, int components, int quality)
{
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char * bytes = nullptr;
  unsigned long count = 0;
  jpeg_mem_dest(&jpeg, &bytes, &count);
  jpeg.image_width = width;
  jpeg.image_height = pixels.size() / width / components;
  jpeg.input_components = components;
  jpeg.in_color_space = components == 3 ? JCS_RGB : JCS_GRAYSCALE;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  // Colour at full resolution: labels and stains have sharp edges.
  jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
  jpeg_start_compress(&jpeg, TRUE);
  while (jpeg.next_scanline < jpeg.image_height)
  {
    JSAMPROW row = &pixels[std::size_t{ jpeg.next_scanline } * width * components];
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  const std::unique_ptr<unsigned char, decltype(&std::free)> owner(bytes, std::free);
  return "data:image/jpeg;base64," + Base64(bytes, count);
}
} // namespace voxclass::report
