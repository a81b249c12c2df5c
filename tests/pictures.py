"""Make test photos. The astronaut is NASA's public-domain portrait from scikit-image."""

import functools
import io
import zipfile

import numpy as np
import pillow_heif
from PIL import Image
from skimage import data

from pca_core.images.tone import cut

pillow_heif.register_heif_opener()

ASTRONAUT_FACE = (225, 120)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def astronaut():
    return Image.fromarray(data.astronaut())


def portrait():
    """Return the astronaut from close up, whose face is found sooner than in the whole photo."""
    return astronaut().crop((140, 20, 308, 244))


@functools.cache
def turned_phone_photo():
    """Return a photo of three megapixels, stored on its side as an upright phone stores it."""
    exif = Image.Exif()
    exif[0x0112] = 6
    upright = astronaut().crop((105, 0, 345, 320)).resize((1536, 2048))
    return saved(upright.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=98)


def group_photo(orl):
    """Return three people, and their places from the largest to the smallest."""
    photo = Image.new("L", (900, 500), 150)
    for index, corner, scale in [(94, (60, 120), 2), (25, (330, 80), 2.8), (194, (690, 200), 1.4)]:
        size = (round(92 * scale), round(112 * scale))
        photo.paste(Image.fromarray(orl.images[index]).resize(size), corner)
    return np.asarray(photo), [(459, 260), (152, 250), (754, 290)]


def no_face():
    """Return a picture with no face. It is small, because every search is tried on it."""
    return Image.fromarray(data.coffee()).reduce(4)


def zipped(files):
    """Zip the files without dates, so that they give the same bytes in every process."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return file.getvalue()


def png(pixels):
    return saved(Image.fromarray(pixels), "PNG")


def snapshot(face, seed):
    """Return an ORL face somewhere in a larger JPEG."""
    x, y = np.random.default_rng(seed).integers(40, 260, 2).tolist()
    photo = Image.new("L", (600, 800), 110)
    photo.paste(Image.fromarray(face).resize((276, 336)), (x, y))
    return saved(photo, "JPEG", quality=90)


def class_photos(orl, names):
    return {
        f"Class/{name}/IMG_{photo}.JPG": snapshot(orl.images[90 + 10 * person + photo], photo)
        for person, name in enumerate(names)
        for photo in (3, 4, 5)
    }


def cut_as_shown(crop, frame):
    """Return a crop that is in the frame already, with the tone that matches it to the set."""
    return cut(crop.astype(np.uint8), frame.face, frame)


def errors_in_own_tone(face, model):
    """Return the reconstruction error of a cut-out face for every k, as its owner sees it."""
    rebuilt = model.mean.copy()
    errors = [np.sqrt(np.square(face.undone(rebuilt) - face.own).mean())]
    for weight, eigenface in zip(model.project(face.matched), model.eigenfaces, strict=True):
        rebuilt += weight * eigenface
        errors.append(np.sqrt(np.square(face.undone(rebuilt) - face.own).mean()))
    return np.array(errors)
