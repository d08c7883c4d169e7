"""An ordinary dpnp program, which knows nothing of Urchin:

urchin run -- python job.py

It checks dpnp's own kernels, and oneMKL's, against NumPy.
"""

import dpnp
import numpy

matrix = numpy.random.default_rng(1).random((64, 64), dtype="f4") + 8 * numpy.eye(64, dtype="f4")
on_device = dpnp.asarray(matrix)
print("Device:", on_device.sycl_device.name)

for name, compute in {
    "arithmetic and a sum": lambda library, a: library.sum(a * a + 1, axis=0),
    "a matrix product": lambda library, a: library.matmul(a, a),
    "a linear system": lambda library, a: library.linalg.solve(a, a[0]),
    "a Fourier transform": lambda library, a: library.fft.fft(a),
}.items():
    result = dpnp.asnumpy(compute(dpnp, on_device))
    numpy.testing.assert_allclose(result, compute(numpy, matrix), rtol=1e-4, atol=1e-4)
    print("Right:", name)
