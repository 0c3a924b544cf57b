package shop.web;

import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import shop.ShopException;

@RestControllerAdvice
class ErrorHandler {
    @ExceptionHandler
    ProblemDetail handle(ShopException exception) {
        HttpStatus status = switch (exception.kind()) {
            case NOT_FOUND -> HttpStatus.NOT_FOUND;
            case INVALID -> HttpStatus.BAD_REQUEST;
            case CONFLICT -> HttpStatus.CONFLICT;
            case DECLINED -> HttpStatus.PAYMENT_REQUIRED;
        };
        ProblemDetail problem = ProblemDetail.forStatus(status);
        problem.setDetail(exception.getMessage());
        problem.setProperty("retry", status == HttpStatus.PAYMENT_REQUIRED);
        return problem;
    }
}
