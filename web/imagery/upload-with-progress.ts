import { ApiError, absolute, formOf, type Parameters } from "../api.ts";

/** As `upload`, for files that take minutes. `fetch` cannot tell how much has been sent. */
export function uploadWithProgress<T>(
  path: string,
  files: File[],
  fields: Parameters,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      const { status, response } = request;
      if (status >= 200 && status < 300) return resolve(response);
      const fault = status
        ? `The server answered ${status}. A proxy may limit the size of uploads.`
        : "The upload was cut off. Try again.";
      reject(new ApiError(response?.error ?? fault, status, response?.faults));
    };
    signal.addEventListener("abort", () => request.abort());
    request.open("POST", absolute(path));
    request.send(formOf(files, fields));
  });
}
