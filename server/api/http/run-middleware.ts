import type { Request, RequestHandler, Response } from "express";

/** Settles when the middleware calls `next`. Node warns if `promisify` is given one that is async. */
export function runMiddleware(middleware: RequestHandler, request: Request, response: Response): Promise<void> {
  return new Promise((resolve, reject) => {
    const next = (error?: unknown): void => (error ? reject(error) : resolve());
    Promise.resolve(middleware(request, response, next)).catch(reject);
  });
}
