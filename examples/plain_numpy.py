import numpy as np

from pca_core import load_dataset

faces = load_dataset("orl")
X = faces.images[:100].reshape(100, -1).astype(float)  # one face per row
who, k = faces.labels["subject"][:100], 20

mean = X.mean(axis=0)
A = X - mean
values, vectors = np.linalg.eigh(A @ A.T)  # as columns, smallest first
order = np.argsort(values)[::-1][:k]
variances = values[order] / (len(X) - 1)
V = vectors[:, order].T @ A  # one eigenface per row
V /= np.linalg.norm(V, axis=1, keepdims=True)

W = A @ V.T
rebuilt = mean + W @ V

distances = np.linalg.norm(W[:, None] - W, axis=2)
np.fill_diagonal(distances, np.inf)  # a photo is not its own neighbour
nearest = distances.argmin(axis=1)
print(V.shape, W.shape)  # (20, 10304) (100, 20)
